//! The app's own types as command options, and suggestions for what is being typed.

use std::time::Duration;

use poise::{SlashArgError, SlashArgument};
use serenity::all::{
    AutocompleteChoice, CommandInteraction, CommandOptionType, CreateAutocompleteResponse,
    CreateCommandOption, ResolvedValue, async_trait,
};

use super::{Context, who};
use crate::app::{AtZero, Choice, Limb, Person, Preset, Rank, Topic, Typing};

/// Suggestions cannot be deferred, so late ones are given up.
const PATIENCE: Duration = Duration::from_secs(2);
/// Discord's limit. One longer value would lose the whole list.
const SUGGESTION: usize = 100;

/// These travel by name. poise's own choices travel by position, and so change their meaning when
/// an enum is reordered.
macro_rules! choice_options {
    ($($choice:ty),*) => {$(
        #[async_trait]
        impl SlashArgument for $choice {
            async fn extract(
                _: &serenity::all::Context,
                _: &CommandInteraction,
                value: &ResolvedValue<'_>,
            ) -> Result<Self, SlashArgError> {
                let chosen = match value {
                    ResolvedValue::String(name) => <Self as Choice>::from_name(name),
                    _ => None,
                };
                chosen.ok_or(SlashArgError::new_command_structure_mismatch("expected a choice"))
            }

            fn create(option: CreateCommandOption) -> CreateCommandOption {
                let names = <Self as Choice>::ALL.iter().copied().map(Choice::name);
                names.fold(option, |option, name| option.add_string_choice(name, name))
            }
        }
    )*};
}

choice_options!(AtZero, Limb, Preset, Rank, Topic);

#[async_trait]
impl SlashArgument for Person {
    async fn extract(
        _: &serenity::all::Context,
        _: &CommandInteraction,
        value: &ResolvedValue<'_>,
    ) -> Result<Self, SlashArgError> {
        let ResolvedValue::User(user, member) = value else {
            return Err(SlashArgError::new_command_structure_mismatch("expected a user"));
        };
        Ok(who::person(user, member.and_then(|member| member.nick.as_deref())))
    }

    fn create(option: CreateCommandOption) -> CreateCommandOption {
        option.kind(CommandOptionType::User)
    }
}

pub async fn suggest(ctx: Context<'_>, text: &str) -> CreateAutocompleteResponse {
    let mut typing = Typing {
        command: ctx.command().qualified_name.to_string(),
        option: String::new(),
        text: text.to_owned(),
        target: None,
    };
    for option in ctx.args {
        match option.value {
            ResolvedValue::Autocomplete { .. } => typing.option = option.name.to_owned(),
            ResolvedValue::String(name) if option.name == "target" => {
                typing.target = Some(name.to_owned());
            }
            _ => {}
        }
    }
    let caller = who::of_command(ctx.interaction);
    let found = tokio::time::timeout(PATIENCE, ctx.data().app.suggest(&caller, &typing)).await;
    let fits = |value: &String| (1..=SUGGESTION).contains(&value.encode_utf16().count());
    let choices = found.unwrap_or_default().into_iter().filter(fits).map(AutocompleteChoice::from);
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}
