//! Fisher's eleven rows, and the rulings on limbs. Faces are the 2d6, any limb, then any duration.

use super::*;
use crate::rules::tests::CALEB;
use crate::rules::{Limb, Refusal, Unit};

fn dropped(faces: &[u32]) -> Game {
    let mut game = at_one_hp(FISHER_SOURCE);
    game.hit(5, faces);
    game
}

#[test]
fn each_row_gives_its_result() {
    let rows: [(&[u32], &[&str]); 11] = [
        (&[1, 1], &[]),
        (&[1, 2], &["Stunned"]),
        (&[1, 3], &["Knocked down"]),
        (&[1, 4], &["Knocked down", "Stunned"]),
        (&[1, 5, 6, 6], &["Knocked out"]),
        (&[1, 6, 1, 4, 4], &["Broken left arm", "In shock"]),
        (&[2, 6, 2, 4, 4], &["Crushed right arm", "In shock"]),
        (&[3, 6, 4, 4], &["Broken ribs", "In shock"]),
        (&[4, 6, 3, 6, 6, 6], &["Severed left leg", "Bleeding from the left leg", "In shock"]),
        (&[5, 6, 6, 6], &["Fatal wound", "In shock"]),
        (&[6, 6], &[]),
    ];
    for (total, (faces, titles)) in (2..).zip(rows) {
        let mut game = dropped(faces);
        assert_eq!(game.titles(), titles, "row {total}");
        assert_eq!((game.caleb().hp, game.caleb().dead), (Hp::ZERO, total == 12), "row {total}");
    }
}

#[test]
fn passing_states_end_on_their_round_whatever_the_healing() {
    for (faces, rounds) in [(&[1, 2][..], 2), (&[1, 3], 2), (&[1, 5, 3, 4], 7)] {
        let mut game = dropped(faces);
        game.heal(23);
        game.rounds(rounds - 1);
        assert_eq!(game.titles().len(), 1);
        game.rounds(1);
        assert!(game.titles().is_empty());
    }
}

#[test]
fn bones_mend_by_the_calendar_and_a_crushed_limb_leaves_a_mark() {
    let cases: [(&[u32], &[&str]); 3] = [
        (&[1, 6, 1, 1, 3], &[]),
        (&[2, 6, 1, 1, 3], &["Lasting damage to the left arm"]),
        (&[3, 6, 1, 3], &[]),
    ];
    for (faces, left) in cases {
        let mut game = dropped(faces);
        game.heal(100);
        game.wait(13 * 7 - 1, Unit::Day);
        assert!(game.caleb().injuries[0].deadline().is_some());
        game.wait(1, Unit::Day);
        assert_eq!(game.titles(), left);
    }
}

#[test]
fn countdowns_kill_on_their_round_whatever_the_healing() {
    for (faces, rounds) in [(&[4, 6, 1, 2, 3, 4][..], 9), (&[5, 6, 2, 3], 5)] {
        let mut game = dropped(faces);
        game.heal(23);
        game.rounds(rounds - 1);
        assert!(!game.caleb().dead);
        game.rounds(1);
        assert!(game.caleb().dead);
    }
}

#[test]
fn each_stump_needs_its_own_treatment_which_gives_no_hp() {
    let mut game = dropped(&[4, 6, 1, 1, 1, 1]);
    game.hit(1, &[4, 6, 1, 1, 1, 1]);
    game.treat();
    assert!(game.caleb().is_dying());
    game.treat();
    game.wait(1, Unit::Year);
    assert_eq!(game.titles(), ["Severed left arm", "Severed right arm"]);
    assert_eq!((game.caleb().hp, game.caleb().dead), (Hp::ZERO, false));
}

#[test]
fn a_second_break_keeps_the_later_date_and_the_worse_grade() {
    let mut game = dropped(&[1, 6, 1, 4, 4]);
    game.hit(1, &[2, 6, 1, 1, 1]);
    game.hit(1, &[1, 6, 1, 1, 1]);
    game.wait(16, Unit::Week);
    assert_eq!(game.titles(), ["Crushed left arm"]);
    game.hit(1, &[4, 6, 1, 1, 1, 1]);
    assert_eq!(game.titles(), ["Severed left arm", "Bleeding from the left arm", "In shock"]);
}

#[test]
fn with_no_limb_left_the_result_falls_on_the_ribs() {
    let mut game = dropped(&[4, 6, 4, 1, 1, 1]);
    game.hit(1, &[4, 6, 3, 1, 1, 1]);
    game.hit(1, &[4, 6, 2, 1, 1, 1]);
    assert_eq!(game.caleb().attached_limbs(), [Limb::LeftArm]);
    game.hit(1, &[4, 6, 1, 1, 1]);
    for die in [1, 2, 4] {
        let mut game = game.clone();
        game.hit(1, &[die, 6, 1, 1]);
        assert_eq!(game.titles().last().unwrap(), "Broken ribs");
    }
}

#[test]
fn shock_allows_one_save_a_round_and_none_while_unconscious() {
    let mut game = dropped(&[3, 6, 1, 1]);
    game.save(13).unwrap();
    assert_eq!(game.save(20), Err(Refusal::SavedThisRound(CALEB)));
    game.rounds(1);
    game.hit(1, &[1, 5, 1, 1]);
    assert_eq!(game.save(20), Err(Refusal::SaveWhileUnconscious(CALEB)));
    game.rounds(2);
    game.save(14).unwrap();
    assert_eq!(game.titles(), ["Broken ribs"]);
}

#[test]
fn a_blow_of_nothing_rolls_nothing() {
    dropped(&[1, 1]).hit(0, &[]);
}
