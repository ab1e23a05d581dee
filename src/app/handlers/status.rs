//! `/status`.

use crate::app::press::Action;
use crate::app::scene::Scene;
use crate::app::stop::Outcome;
use crate::app::view::View;
use crate::app::{Answer, Card, Urge, wording};

pub fn show(scene: &Scene, target: Option<&str>, share: bool) -> Outcome {
    let own = scene.view();
    let targets = target.map(|names| own.find_all(names)).transpose()?;
    // Sharing would show the name that was typed.
    let share = share && !targets.iter().flatten().any(|creature| creature.is_hidden());
    let view = if share { scene.players_view() } else { own };
    let card = match targets.as_deref() {
        Some([only]) => wording::sheet(&view.sheet(only), view),
        Some(several) => {
            wording::infirmary(
                &scene.saved.header.name,
                several.iter().map(|creature| view.sheet(creature)),
                view,
                0,
            )
            .0
        }
        None => page(scene, view, 0),
    };
    Ok(Answer { private: !share, ..Answer::private(card) })
}

pub fn turn_to(scene: &Scene, number: usize) -> Answer {
    Answer { replaces: true, ..Answer::private(page(scene, scene.view(), number)) }
}

fn page(scene: &Scene, view: View, number: usize) -> Card {
    let (card, pages) = wording::infirmary(&scene.saved.header.name, view.sheets(), view, number);
    let number = number.min(pages - 1);
    let turn = |page, label| Action::Status { page }.button(view.edition(), Urge::Aside, label);
    let mut turns: Vec<_> =
        number.checked_sub(1).map(|page| turn(page, "Previous")).into_iter().collect();
    turns.extend((number + 1 < pages).then(|| turn(number + 1, "Next")));
    Card { buttons: [turns, card.buttons].concat(), ..card }
}
