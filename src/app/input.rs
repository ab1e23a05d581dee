//! Checking options. A front end may have checked them too, but none is trusted to.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::line::{clip, say};
use super::stop::{Outcome, Stop, refuse};
use super::{Details, Limb, Line};
use crate::rules::dice::Blow;
use crate::rules::{Circumstances, Edit, Hp, Tags, limits};

/// Names the option and what was typed in it, then says what would work.
pub fn unreadable(option: &str, typed: &str, why: impl Display) -> Stop {
    refuse(format!("I cannot use “{}” as {option}", clip(typed, 60)), Line::plain(why))
}

pub fn read<T, E: Display>(
    option: &str,
    typed: &str,
    reader: impl FnOnce(&str) -> Result<T, E>,
) -> Outcome<T> {
    reader(typed).map_err(|why| unreadable(option, typed, why))
}

pub fn number<T>(option: &str, typed: Option<i64>, range: RangeInclusive<T>) -> Outcome<Option<T>>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    let Some(typed) = typed else { return Ok(None) };
    match T::try_from(typed) {
        Ok(number) if range.contains(&number) => Ok(Some(number)),
        _ => Err(unreadable(
            option,
            &typed.to_string(),
            format!("It goes from {} to {}.", range.start(), range.end()),
        )),
    }
}

pub fn positive_hp(option: &str, typed: Option<i64>) -> Outcome<Option<Hp>> {
    Ok(number(option, typed, 1..=limits::HP)?.map(Hp))
}

/// A note or a description. A blank one is none.
pub fn text(option: &str, typed: Option<&str>) -> Outcome<Option<String>> {
    let text = typed.unwrap_or_default().replace(crate::rules::is_unprintable, " ");
    if text.chars().count() > limits::NOTE {
        return Err(refuse(
            format!("That {option} is too long"),
            say!("The limit is {} characters.", limits::NOTE),
        ));
    }
    Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty()))
}

/// The `note` option, with any words that came after the dice.
pub fn note(typed: Option<&str>, after_dice: Option<String>) -> Outcome<Option<String>> {
    let parts: Vec<_> = text("note", typed)?.into_iter().chain(after_dice).collect();
    Ok((!parts.is_empty()).then(|| parts.join(", ").chars().take(limits::NOTE).collect()))
}

pub fn tags(typed: Option<&str>) -> Outcome<Option<Tags>> {
    typed.map(|typed| read("tags", typed, Tags::parse)).transpose()
}

pub fn circumstances(
    roll: Option<i64>,
    limb: Option<Limb>,
    modifier: Option<i64>,
    typed_tags: Option<&str>,
) -> Outcome<Circumstances> {
    let modifier =
        number("modifier", modifier, -limits::MODIFIER..=limits::MODIFIER)?.unwrap_or(0).into();
    Ok(Circumstances {
        description: None,
        real_roll: roll,
        limb,
        modifier,
        tags: tags(typed_tags)?.unwrap_or_default(),
    })
}

pub fn details(details: &Details) -> Outcome<Edit> {
    Ok(Edit {
        level: number("level", details.level, 0..=limits::LEVEL)?,
        save: number("save", details.save, 1..=limits::SCORE)?,
        wisdom: number("wisdom", details.wisdom, 1..=limits::SCORE)?,
        rank: details.rank,
        owner: details.owner.clone(),
        tags: tags(details.tags.as_deref())?,
        ..Edit::default()
    })
}

/// A number or dice that cannot come to nothing.
pub fn maximum_hp(typed: &str) -> Result<Blow, String> {
    if typed.contains('/') {
        return Err("Give the maximum alone, such as 23 or 3d8.".to_owned());
    }
    let hp = Blow::parse_hp(typed).map_err(|why| why.to_string())?;
    if hp.expr.has_dice() || hp.expr.bounds().low > 0 {
        Ok(hp)
    } else {
        Err("The maximum is at least 1.".to_owned())
    }
}
