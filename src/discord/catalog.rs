//! The one set of command definitions, as Discord needs it and as the terminal does.

use serenity::all::{CommandOption, CommandOptionType, CreateCommand};
use serenity::all::{InstallationContext, InteractionContext};

use super::commands;
use crate::catalog::{Command, Kind, Parameter};

/// What to register. Only global commands can say where they are offered.
pub fn definitions(global: bool) -> Vec<CreateCommand> {
    let mut commands = commands::all();
    if global {
        for command in &mut commands {
            command.install_context = Some(vec![InstallationContext::Guild]);
            command.interaction_context =
                Some(vec![InteractionContext::Guild, InteractionContext::BotDm]);
        }
    }
    poise::builtins::create_application_commands(&commands)
}

/// Every command that can be run, with subcommands in place of their groups.
pub fn catalog() -> Vec<Command> {
    let mut all = commands::all();
    poise::set_qualified_names(&mut all);
    all.iter().flat_map(runnable).map(describe).collect()
}

fn runnable(command: &super::Command) -> &[super::Command] {
    if command.subcommands.is_empty() {
        std::slice::from_ref(command)
    } else {
        &command.subcommands
    }
}

fn describe(command: &super::Command) -> Command {
    // A builder has no getters, so each option is read back as Discord would read it.
    let options = command.parameters.iter().filter_map(|parameter| {
        let sent = serde_json::to_value(parameter.create_as_slash_command_option()?).ok()?;
        serde_json::from_value(sent).ok()
    });
    Command {
        name: command.qualified_name.to_string(),
        help: command.description.as_deref().unwrap_or_default().to_owned(),
        options: options.map(parameter).collect(),
    }
}

fn parameter(option: CommandOption) -> Parameter {
    let kind = match option.kind {
        CommandOptionType::Integer => Kind::Integer,
        CommandOptionType::Boolean => Kind::Flag,
        CommandOptionType::User => Kind::Person,
        CommandOptionType::Attachment => Kind::File,
        _ if option.autocomplete => Kind::Suggested,
        _ if option.choices.is_empty() => Kind::Text,
        _ => Kind::Choice(option.choices.into_iter().map(|choice| choice.name).collect()),
    };
    Parameter { name: option.name, help: option.description, required: option.required, kind }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_catalog_loses_no_option() {
        let all = commands::all();
        let declared = all.iter().flat_map(runnable).map(|command| command.parameters.len());
        assert!(declared.eq(catalog().iter().map(|command| command.options.len())));
    }

    #[test]
    fn every_description_fits_two_lines_of_a_phone() {
        for command in catalog() {
            for help in command.options.iter().map(|option| &option.help).chain([&command.help]) {
                assert!((1..=60).contains(&help.len()), "/{}: {help}", command.name);
            }
        }
    }
}
