//! No command loses a user's file, or leaves half of its own.

use std::fs;
use std::process::Command;

use crate::desk::{Desk, INFER, PROGRAM, printed};

#[test]
fn an_unusable_destination_is_found_before_the_input_is_read() {
    let text = Desk::new().run("infer absent.tsv -o table.tsv/out", 2);
    assert!(text.contains("table.tsv/out") && !text.contains("absent"), "{text}");
}

#[test]
fn force_replaces_a_result_and_nothing_else() {
    let desk = Desk::new();
    assert!(desk.run("infer table.tsv -o . --force", 2).contains("no chronoreg result"));
    desk.run(INFER, 0);
    assert!(desk.run(INFER, 2).contains("--force"));
    desk.run(&format!("{INFER} --force --seed 7"), 0);
    assert!(desk.read("out/run.json").contains("\"seed\": 7"));

    let files = desk.list("out").split(' ').count();
    fs::write(desk.path("out/notes.txt"), "mine").unwrap();
    fs::rename(desk.path("table.tsv"), desk.path("out/table.tsv")).unwrap();
    desk.run("infer out/table.tsv --no-report -o out --force --seed 8", 0);
    assert!(desk.read("out/run.json").contains("\"seed\": 8"));
    assert_eq!(
        (desk.read("out/notes.txt"), desk.list("."), desk.list("out").split(' ').count()),
        ("mine".into(), "out".into(), files + 2)
    );
    assert!(
        desk.run("infer out/table.tsv --prior out/edges.tsv -o out --force", 2)
            .contains("part of the result")
    );
}

#[test]
fn later_commands_do_not_write_over_the_result() {
    let desk = Desk::new();
    desk.run(INFER, 0);
    for name in ["model.msgpack", "edges.tsv"] {
        assert!(desk.run(&format!("export out --format sif -o out/{name}"), 2).contains("part of a result"));
    }
    desk.run("export out --format sif -o out/network.sif", 0);
}

#[cfg(unix)]
#[test]
fn a_link_to_nowhere_is_found_before_the_input_is_read() {
    let desk = Desk::new();
    std::os::unix::fs::symlink("nowhere", desk.path("link")).unwrap();
    assert!(desk.run("infer absent.tsv -o link/out", 2).contains("leads nowhere"));
}

/// Past a limit on file size a write fails, as on a full disk, or a signal kills the process.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_leaves_the_previous_result() {
    let desk = Desk::new();
    let limited = |trap: &str| {
        let script = format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" {INFER} --force --seed 9");
        Command::new("sh").args(["-c", &script, PROGRAM]).current_dir(&desk.0).output().unwrap()
    };
    assert!(printed(limited("trap '' XFSZ;"), 1).contains("cannot write"));
    assert_eq!(desk.list("."), "table.tsv");
    desk.run(INFER, 0);
    let before = (desk.list("out"), desk.read("out/run.json"), desk.read("out/edges.tsv"));
    printed(limited("trap '' XFSZ;"), 1);
    assert_eq!(desk.list("out"), before.0);
    assert_eq!(limited("").status.code(), None);
    let after = desk.list("out");
    let (unfinished, files) = after.split_once(' ').unwrap();
    assert!(unfinished.starts_with(".chronoreg-unfinished-"));
    assert_eq!((files.to_owned(), desk.read("out/run.json"), desk.read("out/edges.tsv")), before);
    desk.run(&format!("{INFER} --force"), 0);
}

#[test]
fn no_output_replaces_an_input() {
    let desk = Desk::new();
    desk.run(INFER, 0);
    fs::write(desk.path("list.txt"), "Myc\nJun\n").unwrap();
    let table = desk.read("table.tsv");
    for line in [
        "export out --format sif -o table.tsv",
        "report out -o table.tsv",
        "simulate out -o out/../table.tsv",
        "trace out Myc --compare list.txt -o list.txt",
        "evaluate out list.txt -o list.txt",
    ] {
        assert!(desk.run(line, 2).contains("overwrite the input"), "{line}");
    }
    // The fit knows its input by a path that means nothing here.
    let elsewhere =
        desk.command("export . --format sif -o ../table.tsv").current_dir(desk.path("out")).output();
    assert!(printed(elsewhere.unwrap(), 2).contains("overwrite the input"));
    assert_eq!((desk.read("table.tsv"), desk.read("list.txt")), (table, "Myc\nJun\n".into()));
    desk.run("export out --format sif -o list.txt", 0);
}

#[cfg(unix)]
#[test]
fn a_descriptor_is_written_to_and_not_replaced() {
    let desk = Desk::new();
    desk.run(INFER, 0);
    let export = "\"$0\" export out --format beeline --top 1 -o";
    let script =
        format!("{{ echo first; {export} /dev/stdout; echo last; }} >log; {export} /dev/fd/3 3>>log");
    printed(Command::new("sh").args(["-c", &script, PROGRAM]).current_dir(&desk.0).output().unwrap(), 0);
    let edges = desk.run("export out --format beeline --top 1", 0);
    assert_eq!(desk.read("log"), format!("first\n{edges}last\n{edges}"));
}

#[test]
fn a_folder_gets_all_new_files_or_none() {
    let desk = Desk::new();
    desk.run(INFER, 0);
    fs::create_dir_all(desk.path("run/trajectories.svg")).unwrap();
    fs::write(desk.path("run/changes.tsv"), "old").unwrap();
    assert!(desk.run("simulate out --knockout Myc -o run", 2).contains("trajectories.svg"));
    assert_eq!(
        (desk.list("run"), desk.read("run/changes.tsv")),
        ("changes.tsv trajectories.svg".into(), "old".into())
    );
    fs::remove_dir(desk.path("run/trajectories.svg")).unwrap();
    desk.run("simulate out --knockout Myc -o run", 0);
    assert_eq!(desk.list("run"), "changes.tsv trajectories.svg trajectories.tsv");
}

#[test]
fn a_folder_may_be_the_current_one_and_hold_the_systems_files() {
    let desk = Desk::new();
    fs::create_dir(desk.path("out")).and_then(|()| fs::write(desk.path("out/.DS_Store"), "view")).unwrap();
    for line in ["infer ../table.tsv --no-report -o .", "infer ../table.tsv --no-report -o . --force"] {
        printed(desk.command(line).current_dir(desk.path("out")).output().unwrap(), 0);
    }
    assert!(desk.path("out/run.json").exists() && desk.read("out/.DS_Store") == "view");
}

#[test]
fn a_stopped_replacement_is_explained() {
    let desk = Desk::new();
    desk.run("infer table.tsv --no-report -o out/chronoreg-previous-a", 0);
    assert!(desk.run(&format!("{INFER} --force"), 2).contains("earlier files are in chronoreg-previous-a"));
    desk.run("trace out/chronoreg-previous-a Myc", 0);
}

#[cfg(unix)]
#[test]
fn a_shared_folder_keeps_its_group() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let desk = Desk::new();
    let about = |name| desk.path(name).metadata().unwrap();
    fs::create_dir(desk.path("out")).unwrap();
    // Only root may choose any group; for others the folder's identity is still checked.
    let _ = chown(desk.path("out"), None, Some(4242));
    fs::set_permissions(desk.path("out"), fs::Permissions::from_mode(0o2770)).unwrap();
    let identity = || (about("out").ino(), about("out").gid(), about("out").mode());
    let before = identity();
    desk.run(INFER, 0);
    assert_eq!(about("out/edges.tsv").gid(), before.1);
    let _ = chown(desk.path("out/edges.tsv"), None, Some(4243));
    let own = about("out/edges.tsv").gid();
    desk.run(&format!("{INFER} --force"), 0);
    assert_eq!(
        (identity(), about("out/edges.tsv").gid(), about("out/genes.tsv").gid()),
        (before, own, before.1)
    );
}
