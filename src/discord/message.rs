//! A card as a Discord message.

use serde::Serialize;
use serenity::all::{
    ButtonStyle, CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateButton,
    CreateEmbed, CreateEmbedFooter, MessageFlags,
};

use super::markdown;
use crate::app::{Button, Card, Tone, Urge};

/// Discord allows five, but a phone shows three.
const BUTTONS_IN_A_ROW: usize = 3;

/// One body serves replies, follow-ups, posts and edits, for each of which serenity has a builder.
#[derive(Serialize)]
pub struct Message {
    embeds: [CreateEmbed; 1],
    components: Vec<CreateActionRow>,
    allowed_mentions: CreateAllowedMentions,
    attachments: Vec<CreateAttachment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flags: Option<MessageFlags>,
    #[serde(flatten)]
    once: Option<Once>,
}

#[derive(Serialize)]
struct Once {
    nonce: String,
    enforce_nonce: bool,
}

impl Message {
    pub fn new(card: &Card) -> Self {
        let mut embed = CreateEmbed::new().colour(colour(card.tone));
        if !card.title.is_empty() {
            embed = embed.title(markdown::text(&card.title));
        }
        if !card.lines.is_empty() {
            embed = embed.description(markdown::lines(&card.lines));
        }
        if let Some(footer) = &card.footer {
            embed = embed.footer(CreateEmbedFooter::new(footer));
        }
        let row = |row: &[Button]| CreateActionRow::Buttons(row.iter().map(button).collect());
        let files = card.file.iter().map(|file| CreateAttachment::bytes(&*file.bytes, &file.name));
        Self {
            embeds: [embed],
            components: card.buttons.chunks(BUTTONS_IN_A_ROW).map(row).collect(),
            allowed_mentions: CreateAllowedMentions::new(),
            attachments: files.collect(),
            flags: None,
            once: None,
        }
    }

    pub fn private(self, private: bool) -> Self {
        Self { flags: private.then_some(MessageFlags::EPHEMERAL), ..self }
    }

    /// Lets Discord drop a channel message that is sent again after an unclear failure.
    pub fn once(self) -> Self {
        let nonce = rand::random::<u64>().to_string();
        Self { once: Some(Once { nonce, enforce_nonce: true }), ..self }
    }

    pub fn files(&self) -> Vec<CreateAttachment> {
        self.attachments.clone()
    }
}

fn button(button: &Button) -> CreateButton {
    CreateButton::new(button.press.to_string()).label(&button.label).style(match button.urge {
        Urge::Next => ButtonStyle::Primary,
        Urge::Help => ButtonStyle::Success,
        Urge::Aside => ButtonStyle::Secondary,
        Urge::Danger => ButtonStyle::Danger,
    })
}

fn colour(tone: Tone) -> u32 {
    match tone {
        Tone::Plain => 0x7A_8C_A3,
        Tone::Well => 0x3B_A5_5D,
        Tone::Hurt => 0xE8_C0_3A,
        Tone::Grave => 0xE6_7E_22,
        Tone::Dying => 0xD8_30_30,
        Tone::Dead => 0x4A_14_1C,
        Tone::Question => 0x58_65_F2,
        Tone::Refusal => 0x99_99_99,
    }
}
