//! Finding what someone means by a name. It never guesses: a near miss is offered, not taken.

use super::line::{clip, say};
use super::stop::{Outcome, Stop, refuse};
use super::view::View;
use crate::rules::{Creature, CreatureId, fold, limits};

/// What parts a list of targets.
pub const COMMAS: [char; 2] = [',', '，'];
const OFFERS: usize = 8;

/// The one of `among` that `typed` names. `kind` is what they are, such as "table".
pub fn pick<T: Copy>(kind: &str, typed: &str, among: &[(T, &str)]) -> Outcome<T> {
    let key = fold(typed);
    // Folding is slow next to the rest of a hit, and a suggestion arrives as it is stored.
    let as_stored = among.iter().find(|(_, name)| *name == typed.trim());
    if let Some((exact, _)) = as_stored.or_else(|| among.iter().find(|(_, name)| fold(name) == key))
    {
        return Ok(*exact);
    }
    let mut matching: Vec<_> =
        among.iter().filter(|(_, name)| !key.is_empty() && is_short_for(&key, name)).collect();
    let typed = clip(typed.trim(), limits::NAME);
    match matching[..] {
        [(only, _)] => return Ok(*only),
        [] => matching.extend(among),
        _ => {
            return Err(refuse(
                format!("Which “{typed}”?"),
                say!("It could be {}.", offers(&matching)),
            ));
        }
    }
    let distance = |name: &str| strsim::damerau_levenshtein(&clip(&key, limits::NAME), &fold(name));
    matching.sort_by_cached_key(|(_, name)| distance(name));
    matching.truncate(3);
    let advice = if among.is_empty() {
        say!("There are none here yet. See `/help`.")
    } else {
        say!("Closest: {}.", offers(&matching))
    };
    Err(refuse(format!("There is no {kind} called “{typed}”"), advice))
}

fn offers<T>(matching: &[&(T, &str)]) -> String {
    let mut names: Vec<_> =
        matching.iter().take(OFFERS).map(|(_, name)| (*name).to_owned()).collect();
    names.extend((matching.len() > OFFERS).then(|| format!("{} more", matching.len() - OFFERS)));
    super::wording::listed(&names, "or")
}

/// Whether the folded `key` begins `name` or a word in it.
pub fn begins(key: &str, name: &str) -> bool {
    let later_words = name.match_indices([' ', '-', '(']).map(|(at, _)| &name[at + 1..]);
    std::iter::once(name).chain(later_words).any(|rest| fold(rest).starts_with(key))
}

/// A number is never cut short, or `Goblin 1` would find `Goblin 10` once the first had gone.
pub fn is_short_for(key: &str, name: &str) -> bool {
    match (split_number(key), split_number(name)) {
        ((_, ""), _) | (_, (_, "")) => begins(key, name),
        ((start, typed), (stem, number)) => typed == number && begins(start, stem),
    }
}

fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

impl<'a> View<'a> {
    pub fn find(self, typed: &str) -> Outcome<&'a Creature> {
        match self.find_all(typed)?[..] {
            [only] => Ok(only),
            _ => Err(refuse("One at a time", say!("This command takes one name as its `target`."))),
        }
    }

    /// Reads a list with commas. Each creature comes once, in the order named.
    pub fn find_all(self, typed: &str) -> Outcome<Vec<&'a Creature>> {
        let among: Vec<_> =
            self.creatures().map(|creature| (creature, creature.name.as_str())).collect();
        let mut found: Vec<&Creature> = Vec::new();
        for (name, key) in typed.split(COMMAS).map(|name| (name, fold(name))) {
            let named = match key.as_str() {
                "" => continue,
                "party" => self.creatures().filter(|creature| creature.is_in_party()).collect(),
                _ => vec![pick("one", name, &among)?],
            };
            for creature in named {
                if found.iter().all(|other| other.id != creature.id) {
                    found.push(creature);
                }
            }
        }
        if found.is_empty() {
            return Err(refuse(
                "That names no one",
                say!("Name a creature, or add one with `/character add`."),
            ));
        }
        Ok(found)
    }

    /// As `find_all`, within the limit for one command.
    pub fn targets(self, typed: &str) -> Outcome<Vec<&'a Creature>> {
        let found = self.find_all(typed)?;
        if found.len() > limits::TARGETS { Err(too_many_targets()) } else { Ok(found) }
    }
}

pub fn too_many_targets() -> Stop {
    refuse("Too many at once", say!("The limit is {} creatures in one command.", limits::TARGETS))
}

pub fn ids(creatures: &[&Creature]) -> Vec<CreatureId> {
    creatures.iter().map(|creature| creature.id).collect()
}
