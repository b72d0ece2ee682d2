//! `chronoreg cache`.

use chronoreg_api::{Request, Result};
use serde::Serialize;

use crate::output::{Place, deliver};

#[derive(Debug, clap::Args, Serialize)]
#[command(
    after_help = "CHRONOREG_CACHE names another folder, and CHRONOREG_MIRROR an address to fetch from."
)]
pub struct Args {
    /// List the files with their state and terms, fetch those that are missing, or print their folder
    #[arg(default_value = "list", value_parser = ["list", "fetch", "path"])]
    action: String,
    /// human or mouse
    #[arg(required_if_eq("action", "fetch"))]
    organism: Option<String>,
    /// Fetch the files again, even if they are cached
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<()> {
    deliver("cache", None, Request::new(&args)?, Place::File(None))
}
