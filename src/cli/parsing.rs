//! Reading the command line and the `PARLOUR_*` variables, without ever echoing a password.

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Command, Parser};

use crate::db::address::may_hold_password;

/// The status with which a command ends if it was wrongly called.
const USAGE: i32 = 2;

/// The arguments. If they are wrong, or ask for help, it says so and ends the process.
pub fn arguments<Arguments: Parser>() -> Arguments {
    let matches = without_empty_variables(Arguments::command()).try_get_matches();
    matches.and_then(|matches| Arguments::from_arg_matches(&matches)).unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        eprint!("{}", without_secrets(without_values(error).to_string()));
        std::process::exit(USAGE)
    })
}

/// A service file or a container often sets a variable to nothing, and means that it is not set.
fn without_empty_variables(command: Command) -> Command {
    let is_empty = |name| std::env::var_os(name).is_some_and(|value| value.is_empty());
    let command = command
        .mut_args(|arg| if arg.get_env().is_some_and(|name| is_empty(name.to_owned())) { arg.env(None) } else { arg });
    command.mut_subcommands(without_empty_variables)
}

/// A message less any argument that could hold a database's password, wherever it was put by mistake.
fn without_secrets(message: String) -> String {
    secrets().fold(message, |message, secret| message.replace(&secret, "…"))
}

/// A slip can cut an address in two, so beside one, no word that was typed is quoted.
fn without_values(mut error: clap::Error) -> clap::Error {
    let typed = match error.kind() {
        ErrorKind::UnknownArgument => ContextKind::InvalidArg,
        ErrorKind::InvalidSubcommand | ErrorKind::ArgumentConflict => ContextKind::InvalidSubcommand,
        _ => ContextKind::InvalidValue,
    };
    if secrets().next().is_some() && error.get(typed).is_some() {
        error.insert(typed, ContextValue::String("…".into()));
        error.remove(ContextKind::Suggested);
    }
    error
}

fn secrets() -> impl Iterator<Item = String> {
    let given = std::env::args_os().skip(1).chain(std::env::var_os("PARLOUR_DATABASE"));
    let is_a_web_address = |text: &str| text.trim_start_matches("--public-url=").starts_with("http");
    given.map(|it| it.to_string_lossy().into_owned()).filter(move |it| may_hold_password(it) && !is_a_web_address(it))
}
