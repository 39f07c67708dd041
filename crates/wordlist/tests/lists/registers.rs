//! A class's names, read from its register.

use parlour_core::budget::{Allowance, Budget};
use parlour_wordlist::register::{Names, read};

fn readings(file: impl AsRef<[u8]>) -> Vec<Names> {
    read(file.as_ref(), &Budget::new(Allowance::UNLIMITED)).unwrap()
}

fn likeliest(file: impl AsRef<[u8]>) -> String {
    readings(file)[0].names.join("|")
}

#[test]
fn a_register_is_read_as_its_teacher_means_it() {
    for register in [
        "Ana Diaz\nBen O’Neil\n",
        "\u{feff}Name\r\n\r\n Ana  Diaz \r\nBen O’Neil",
        "1. Ana Diaz\n2) Ben O’Neil",
        "• Ana Diaz\n\u{f0b7}\tBen O’Neil",
        "Diaz, Ana\nO’Neil, Ben",
        "Diaz, Ana\nBen O’Neil",
        "\"Diaz, Ana\",4B\n\"O’Neil, Ben\",4B",
        "Class 4B register\nNo.,Legal Surname,Legal Forename,Sex\n1,Diaz,Ana,F\n2,O’Neil,Ben,M",
        "Nom;Prénom;Né(e) le\nDiaz;Ana;01/02/2018\nO’Neil;Ben;03/04/2018",
        "Surname,Forename,Note\nDiaz,Ana,glasses; sits\tin front\nO’Neil,Ben,",
        "Apellidos\tNombre\nDiaz\tAna\nO’Neil\tBen",
        "1041\tAna\tDiaz\tana@school.example\n1042\tBen\tO’Neil\tben@school.example",
        "Pupil name\nDiaz, Ana\nO’Neil, Ben",
        "Surname,Forename(s),DOB\nDiaz,Ana,1/2/2018\nO’Neil,Ben,3/4/2018",
        "Student First Name,Student Last Name\nAna,Diaz\nBen,O’Neil",
        "Surname, Forename\tReg\nDiaz, Ana\t4B\nO’Neil, Ben\t4B",
        "Ana Diaz,Mary Diaz\nBen O’Neil,Tom O’Neil",
        "Name,Notes\nAna Diaz,\"nut allergy\nneeds inhaler\"\nBen O’Neil,",
        "No \tName\tReg\n1 \tAna Diaz\t4B\n2.\tBen O’Neil\t4B",
        "1.\tAna Diaz\n2.\tBen O’Neil",
        "Students\nLast name,First name\nDiaz,Ana\nO’Neil,Ben",
        "Student\tPreferred name\nDiaz, Ana\tAna\nO’Neil, Ben\tBen",
        "Apellidos,Nombres\nDiaz,Ana\nO’Neil,Ben",
        "Name\nAna Diaz,4B\nBen O’Neil,4B",
        "Teacher: Mrs Wood\nAna Diaz\nBen O’Neil\nTotal: 2",
        "Diaz, Ana\tMrs Wood\nO’Neil, Ben\tMr Hill",
    ] {
        assert_eq!(likeliest(register), "Ana Diaz|Ben O’Neil", "{register}");
    }
    assert_eq!(likeliest("Adams, Amy\nChild, Zara\nLast, Tom"), "Amy Adams|Zara Child|Tom Last");
    assert_eq!(likeliest("Sanz Gil, Ana Belén\nde Jong, Jan Willem"), "Ana Belén Sanz Gil|Jan Willem de Jong");
    assert_eq!(likeliest("Ana, Ben, Ella"), "Ana|Ben|Ella");
    assert_eq!(likeliest("Oliver\nOliver\nOliver\nOliver\n李"), "Oliver|Oliver|Oliver|Oliver|李");
    assert_eq!(likeliest("Pupil 1\nPupil 2"), "Pupil 1|Pupil 2");
    assert_eq!(likeliest("\"Ana\nBen\nElla"), "Ana|Ben|Ella");
}

#[test]
fn the_other_readings_are_offered() {
    let offered: Vec<_> = readings("Diaz\tAna\nWood\tBen").iter().map(|reading| reading.names.join("|")).collect();
    assert_eq!(offered, ["Diaz Ana|Wood Ben", "Ana Diaz|Ben Wood", "Diaz|Wood", "Ana|Ben", "Diaz|Ana|Wood|Ben"]);
}

#[test]
fn a_file_with_no_names_or_too_many_is_refused() {
    for (file, cause) in [(String::new(), "No names"), ("1\n2".into(), "No names"), ("Ana\n".repeat(1001), "too much")]
    {
        let refusal = read(file.as_bytes(), &Budget::new(Allowance::UNLIMITED)).unwrap_err();
        assert!(refusal.detail.contains(cause), "{refusal}");
    }
}

#[test]
fn a_name_that_begins_in_bold_is_read_whole() {
    let pupil = "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>Ana</w:t></w:r><w:r><w:t> Diaz</w:t></w:r></w:p>";
    assert_eq!(likeliest(super::docx(pupil)), "Ana Diaz");
}
