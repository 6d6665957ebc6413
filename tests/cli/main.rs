//! The tests of the command line, by command. They are one program, which links once and keeps
//! every core busy.

#[path = "../common/mod.rs"]
mod common;

mod any_command {
    mod input_files;
    mod interruptions;
    mod io_styles;
    mod machine_failures;
    mod malformed_files;
    mod output_files;
}
mod audit;
mod build {
    pub mod cheats;
    mod drawn_editions;
    mod editions;
    mod plans;
    mod strong_data;
}
mod export {
    mod contest_systems;
    mod packages;
    mod verifiers;
}
mod generate;
mod grade {
    pub mod classroom;
    pub mod course;
    mod gradebooks;
    mod marks;
    mod mixed_up_names;
    mod moodle;
    mod no_guesses;
    mod owners;
    mod pages;
    mod programs;
    mod record;
    mod rosters;
    mod term;
}
mod harden;
mod judge {
    mod confinement;
    mod data_layouts;
    mod default_seed;
    mod forgiving;
    mod harmless_text;
    mod html_report;
    mod languages;
    mod many_programs;
    mod processes;
    mod projects;
    mod toolchains;
    mod verdicts;
}
mod manual;
mod solve;
mod statement;
mod stored_data;
mod stress {
    mod counter_examples;
    pub mod honest_patches;
    mod hunting;
    mod patches;
    mod true_sentences;
    mod walks;
    pub mod wrong_programs;
}
