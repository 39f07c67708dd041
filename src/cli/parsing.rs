//! Reading the command line and the `PARLOUR_*` variables, without ever echoing a password.

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command, Parser};

use crate::db::address::may_hold_password;

/// The status with which a command ends if it was wrongly called.
const USAGE: i32 = 2;

/// The arguments. If they are wrong, or ask for help, it says so and ends the process.
pub fn arguments<Arguments: Parser>() -> Arguments {
    let matches = without_empty_variables(Arguments::command()).try_get_matches();
    match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => arguments,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            let message = without_values(error).to_string();
            eprint!("{}", without_secrets(message));
            std::process::exit(USAGE)
        }
    }
}

/// A service file or a container often sets a variable to nothing, and means that it is not set.
fn without_empty_variables(command: Command) -> Command {
    let command = command.mut_args(|arg| if has_empty_variable(&arg) { arg.env(None) } else { arg });
    command.mut_subcommands(without_empty_variables)
}

fn has_empty_variable(arg: &Arg) -> bool {
    let value = arg.get_env().and_then(std::env::var_os);
    value.is_some_and(|value| value.is_empty())
}

/// Blanks out any argument that could hold a database's password, wherever it was put by mistake.
fn without_secrets(mut message: String) -> String {
    for secret in secrets() {
        message = message.replace(&secret, "…");
    }
    message
}

/// A slip can cut an address in two, so if any argument is a secret, the error quotes no word that was typed.
fn without_values(mut error: clap::Error) -> clap::Error {
    let typed = match error.kind() {
        ErrorKind::UnknownArgument => ContextKind::InvalidArg,
        ErrorKind::InvalidSubcommand | ErrorKind::ArgumentConflict => ContextKind::InvalidSubcommand,
        _ => ContextKind::InvalidValue,
    };
    if !secrets().is_empty() && error.get(typed).is_some() {
        error.insert(typed, ContextValue::String("…".into()));
        error.remove(ContextKind::Suggested);
    }
    error
}

fn secrets() -> Vec<String> {
    let mut secrets = Vec::new();
    for given in std::env::args_os().skip(1).chain(std::env::var_os("PARLOUR_DATABASE")) {
        let text = given.to_string_lossy();
        let is_web_address = text.trim_start_matches("--public-url=").starts_with("http");
        if may_hold_password(&text) && !is_web_address {
            secrets.push(text.into_owned());
        }
    }
    secrets
}
