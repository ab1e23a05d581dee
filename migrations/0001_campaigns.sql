-- One text for SQLite and PostgreSQL, so only BIGINT and TEXT. Each `record` is JSON.

-- A campaign's id is that of the channel where it began.
CREATE TABLE campaigns (
    id BIGINT NOT NULL PRIMARY KEY,
    -- Raised by the first statement of every change, which is how a campaign is locked.
    revision BIGINT NOT NULL,
    record TEXT NOT NULL
);

CREATE TABLE creatures (
    campaign BIGINT NOT NULL,
    id BIGINT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
);

CREATE TABLE journal (
    campaign BIGINT NOT NULL,
    number BIGINT NOT NULL,
    -- Discord may deliver an interaction twice. An imported entry has none.
    interaction BIGINT UNIQUE,
    -- The ids of the creatures in it, as ",3,7,".
    creatures TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
);

CREATE TABLE seats (
    campaign BIGINT NOT NULL,
    person BIGINT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (campaign, person)
);
CREATE INDEX seats_by_person ON seats (person);

-- A place is a channel's id, or a GM's own id for their direct messages.
CREATE TABLE links (
    place BIGINT NOT NULL PRIMARY KEY,
    campaign BIGINT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX links_by_campaign ON links (campaign);

CREATE TABLE injury_tables (
    campaign BIGINT NOT NULL,
    name TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (campaign, name)
);

-- What each person has been asked to confirm.
CREATE TABLE questions (
    campaign BIGINT NOT NULL,
    person BIGINT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (campaign, person)
);
