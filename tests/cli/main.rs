//! The tests of the command line. They are one program, which links once and keeps every core busy.

#[path = "../common/mod.rs"]
mod common;

mod auditing;
mod building;
mod classes;
mod classroom;
mod confinement;
mod course;
mod drawn_editions;
mod editions;
mod explaining;
mod exporting;
mod false_results;
mod generating;
mod grade_record;
mod grade_rosters;
mod grade_sites;
mod grade_term;
mod grading;
mod habits;
mod hostile_classes;
mod html_report;
mod interrupted;
mod judging;
mod languages;
mod layouts;
mod losing_nothing;
mod manual;
mod near_misses;
mod one_way;
mod reading;
mod released;
mod running;
mod solving;
mod statements;
mod stressing;
mod strong_data;
mod styles;
mod toolchains;
mod uploading;
mod verifiers;
mod walks;
mod wrong_programs;
