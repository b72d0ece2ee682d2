//! The folder of fetched files. Each has its SHA-256 beside it, as `sha256sum` writes it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use chronoreg_core::{Monitor, Notice};
use chronoreg_io::read::{Input, Reading};
use chronoreg_io::{Error, Result, Table, write_file};
use sha2::{Digest, Sha256};

use crate::Organism;
use crate::download::download;
use crate::resource::Resource;
use crate::rows::Rows;

const FOLDER_VARIABLE: &str = "CHRONOREG_CACHE";
const MIRROR_VARIABLE: &str = "CHRONOREG_MIRROR";

/// Where published files are kept, and where they come from.
pub struct Cache<'a> {
    folder: PathBuf,
    mirror: Option<String>,
    monitor: &'a dyn Monitor,
    tell: &'a dyn Fn(Notice),
}

/// A file that is whole and has its layout.
struct Checked {
    rows: Rows,
    sha256: String,
}

impl<'a> Cache<'a> {
    /// The folder that `CHRONOREG_CACHE` names, or else the platform's. Files come from under the
    /// address in `CHRONOREG_MIRROR`, or else from their publishers; `tell` hears of each as it arrives.
    pub fn from_environment(monitor: &'a dyn Monitor, tell: &'a dyn Fn(Notice)) -> Result<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let folder = variable(FOLDER_VARIABLE)
            .map(PathBuf::from)
            .or_else(|| Some(dirs::cache_dir()?.join("chronoreg")));
        let homeless = || {
            chronoreg_core::Error::Input(format!("there is no cache folder; name one in {FOLDER_VARIABLE}"))
        };
        let mirror = variable(MIRROR_VARIABLE).map(|address| address.to_string_lossy().into_owned());
        Ok(Self { folder: folder.ok_or_else(homeless)?, mirror, monitor, tell })
    }

    /// The folder, which need not exist yet.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A row for each file that `organisms` may need, with its state and its source.
    pub fn list(&self, organisms: &[Organism]) -> Table {
        let files = resources(organisms);
        let states: Vec<_> = files.iter().map(|resource| self.stored(resource)).collect();
        let column = |cell: fn(&Resource) -> &str| files.iter().map(cell);
        let state = |state: &Result<Option<Checked>>| match state {
            Ok(Some(_)) => "cached",
            Ok(None) => "missing",
            Err(_) => "damaged",
        };
        let sha256 = |state: &Result<Option<Checked>>| {
            state.iter().flatten().map(|file| &*file.sha256).collect::<String>()
        };
        Table::default()
            .text("file", column(|resource| resource.file))
            .text("state", states.iter().map(state))
            .text("content", column(|resource| resource.title))
            .text("terms", column(|resource| resource.terms))
            .text("citation", column(|resource| resource.citation))
            .text("url", files.iter().map(|resource| self.url(resource)))
            .text("path", files.iter().map(|resource| self.path(resource).display().to_string()))
            .text("sha256", states.iter().map(sha256))
    }

    /// Fetches each file of `organism` that is missing, or all with `force`.
    pub fn fetch(&self, organism: Organism, force: bool) -> Result<()> {
        let files = organism.resources();
        for (done, resource) in files.iter().enumerate() {
            if force || self.stored(resource)?.is_none() {
                self.store(resource)?;
            }
            self.monitor.progress(done + 1, files.len());
        }
        Ok(())
    }

    /// A file's rows, fetched if need be. The file joins the inputs of `reading`.
    pub(crate) fn load(&self, resource: &Resource, reading: &mut Reading) -> Result<Rows> {
        let Checked { rows, sha256 } = match self.stored(resource)? {
            Some(file) => file,
            None => self.store(resource)?,
        };
        let name = self.path(resource).display().to_string();
        reading.inputs.push(Input { role: "organism".into(), name, sha256: Some(sha256) });
        Ok(rows)
    }

    fn path(&self, resource: &Resource) -> PathBuf {
        self.folder.join(resource.file)
    }

    fn checksum_path(&self, resource: &Resource) -> PathBuf {
        self.folder.join(format!("{}.sha256", resource.file))
    }

    fn url(&self, resource: &Resource) -> String {
        let on_mirror = |mirror: &String| format!("{}/{}", mirror.trim_end_matches('/'), resource.file);
        self.mirror.as_ref().map_or_else(|| resource.url.into(), on_mirror)
    }

    /// The cached file, if there is one. One that was put there by hand has no checksum to match.
    fn stored(&self, resource: &Resource) -> Result<Option<Checked>> {
        let path = self.path(resource);
        let unusable = |why: String| Error::Input {
            file: path.display().to_string(),
            line: None,
            problem: format!(
                "this cached file cannot be used ({why}); delete it, and it will be fetched again"
            ),
        };
        let bytes = match fs::read(&path) {
            Err(cause) if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            outcome => outcome.map_err(|cause| unusable(cause.to_string()))?,
        };
        let file = check(resource, &bytes).map_err(unusable)?;
        match fs::read_to_string(self.checksum_path(resource)) {
            Ok(recorded) if !recorded.starts_with(&file.sha256) => {
                Err(unusable("it no longer has the checksum recorded beside it".into()))
            }
            _ => Ok(Some(file)),
        }
    }

    /// Nothing is written, not even the folder, until the download has passed its checks.
    fn store(&self, resource: &Resource) -> Result<Checked> {
        let (url, path, Resource { title, terms, citation, .. }) =
            (self.url(resource), self.path(resource), resource);
        let outcome = download(&url, self.monitor).and_then(|bytes| Ok((check(resource, &bytes)?, bytes)));
        self.monitor.check()?;
        let (file, bytes) = outcome.map_err(|why| Error::Input {
            file: url.clone(),
            line: None,
            problem: format!(
                "cannot fetch {title} ({why}). Try again; or save {} as {}; or run ⟦cache()⟧ to fetch on a machine \
                 with a network, and copy its folder here or name it in {FOLDER_VARIABLE}; or name a mirror in {MIRROR_VARIABLE}",
                resource.url,
                path.display()
            ),
        })?;
        // An earlier checksum goes first, so that no reader ever pairs it with the new file.
        let _ = fs::remove_file(self.checksum_path(resource));
        write_file(&path, |out| out.write_all(&bytes))?;
        write_file(&self.checksum_path(resource), |out| writeln!(out, "{}  {}", file.sha256, resource.file))?;
        let text = format!(
            "fetched {title} from {url} into {}. Terms: {terms}. Cite {citation}",
            self.folder.display()
        );
        (self.tell)(Notice::note(text));
        Ok(file)
    }
}

fn check(resource: &Resource, bytes: &[u8]) -> std::result::Result<Checked, String> {
    Ok(Checked { rows: Rows::parse(resource, bytes)?, sha256: format!("{:x}", Sha256::digest(bytes)) })
}

/// Each once.
fn resources(organisms: &[Organism]) -> Vec<Resource> {
    let mut files = Vec::new();
    for resource in organisms.iter().flat_map(|organism| organism.resources()) {
        files.extend((!files.contains(&resource)).then_some(resource));
    }
    files
}
