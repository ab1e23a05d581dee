//! A roster as a spreadsheet saves it.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::app::input::maximum_hp;
use crate::app::line::clip;
use crate::rules::dice::Blow;
use crate::rules::{Choice, Edit, Hp, Name, Rank, Tags, fold, limits};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Column {
    Name,
    /// The maximum, unless `MaxHp` is there too.
    Hp,
    MaxHp,
    CurrentHp,
    Level,
    Save,
    Wisdom,
    Rank,
    Tags,
}

impl Column {
    fn headed(heading: &str) -> Option<Self> {
        let key: String = fold(heading).chars().filter(|c| c.is_alphanumeric()).collect();
        Some(match key.replace("hitpoints", "hp").replace("maximum", "max").as_str() {
            "name" | "character" | "charactername" | "charname" | "char" | "pc" | "pcname" => {
                Self::Name
            }
            "hp" | "hps" | "hits" | "health" => Self::Hp,
            "maxhp" | "hpmax" | "max" | "totalhp" | "hptotal" => Self::MaxHp,
            "currenthp" | "hpcurrent" | "curhp" | "currhp" | "current" | "hpnow" => Self::CurrentHp,
            "level" | "lvl" | "lv" | "lev" => Self::Level,
            "save" | "deathsave" | "savevsdeath" | "saveagainstdeath" | "savingthrow" => Self::Save,
            "wisdom" | "wis" => Self::Wisdom,
            "rank" => Self::Rank,
            "tags" | "tag" => Self::Tags,
            _ => return None,
        })
    }
}

type Character = (Name, Blow, Edit);
/// A row's number in the spreadsheet, and its cells.
type Row = (u64, Vec<String>);

/// All the rows, or every problem with them. `taken` tells a name that is in the campaign.
pub fn read(bytes: &[u8], taken: impl Fn(&Name) -> bool) -> Result<Vec<Character>, Vec<String>> {
    let text = super::text(bytes).map_err(|problem| vec![problem])?;
    let sheet = [b',', b';', b'\t', b'|'].into_iter().find_map(|separator| {
        let mut rows = rows(&text, separator);
        let header = rows.iter().position(|(_, cells)| is_header(cells))?;
        let body = rows.split_off(header + 1);
        Some((rows.pop()?, body))
    });
    let no_header = || {
        vec!["No row has the headings Name and HP. Save the sheet as CSV, with those two over their columns.".to_owned()]
    };
    let ((header_row, headings), mut body) = sheet.ok_or_else(no_header)?;
    let columns =
        columns(&headings).map_err(|problem| vec![format!("Row {header_row}: {problem}")])?;
    body.retain(|(_, cells)| *cells != headings && cells.iter().any(|cell| !cell.is_empty()));
    if body.is_empty() || body.len() > limits::CREATURES {
        return Err(vec![format!(
            "It has {} rows under the headings, and may have 1 to {}.",
            body.len(),
            limits::CREATURES
        )]);
    }

    let (mut characters, mut problems, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
    for (row, cells) in &body {
        let cell = |column| {
            columns
                .get(&column)
                .and_then(|index| cells.get(*index))
                .map(String::as_str)
                .filter(|cell| !cell.is_empty())
        };
        let character =
            character(cell).and_then(|character| match seen.insert(character.0.key(), row) {
                _ if cells.iter().skip(headings.len()).any(|cell| !cell.is_empty()) => {
                    Err("It has more cells than there are headings.".to_owned())
                }
                Some(earlier) => Err(format!("{} is in row {earlier} too.", character.0)),
                None if taken(&character.0) => {
                    Err(format!("{} is in the campaign already.", character.0))
                }
                None => Ok(character),
            });
        match character {
            Ok(character) => characters.push(character),
            Err(problem) => problems.push(format!("Row {row}: {problem}")),
        }
    }
    if problems.is_empty() { Ok(characters) } else { Err(problems) }
}

fn rows(text: &str, separator: u8) -> Vec<Row> {
    // The reader counts line feeds, and skips empty lines after it has noted the position.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let number = |at: &csv::Position| {
        at.line()
            + text.bytes().skip(at.byte() as usize).take_while(|byte| *byte == b'\n').count() as u64
    };
    let row = |record: csv::StringRecord| {
        (
            record.position().map_or(0, number),
            record.iter().map(|cell| cell.trim().to_owned()).collect(),
        )
    };
    reader.records().flatten().map(row).collect()
}

fn is_header(cells: &[String]) -> bool {
    let has = |column| cells.iter().any(|cell| Column::headed(cell) == Some(column));
    has(Column::Name) && (has(Column::Hp) || has(Column::MaxHp))
}

fn columns(headings: &[String]) -> Result<HashMap<Column, usize>, String> {
    let mut columns = HashMap::new();
    for (index, column) in headings
        .iter()
        .enumerate()
        .filter_map(|(index, heading)| Some((index, Column::headed(heading)?)))
    {
        if let Some(first) = columns.insert(column, index) {
            let (first, second) = (clip(&headings[first], 30), clip(&headings[index], 30));
            return Err(format!(
                "“{first}” and “{second}” head the same thing. Rename the one that I should pass over."
            ));
        }
    }
    if let Some(hp) = columns.remove(&Column::Hp) {
        columns
            .entry(if columns.contains_key(&Column::MaxHp) {
                Column::CurrentHp
            } else {
                Column::MaxHp
            })
            .or_insert(hp);
    }
    Ok(columns)
}

fn character<'c>(cell: impl Fn(Column) -> Option<&'c str>) -> Result<Character, String> {
    let name = Name::of_creature(cell(Column::Name).ok_or("It has no name.")?)
        .map_err(|why| why.to_string())?;
    let typed = cell(Column::MaxHp).ok_or_else(|| format!("{name} has no hp."))?;
    let (current, maximum) = typed
        .split_once('/')
        .map_or((cell(Column::CurrentHp), typed), |(now, most)| (Some(now.trim()), most));
    let max_hp = maximum_hp(whole(maximum))
        .map_err(|why| format!("“{}” is no amount of hp. {why}", clip(typed, 30)))?;
    let rank = |typed| {
        Rank::from_name(typed).ok_or_else(|| {
            format!("“{}” is not a rank. There are {}.", clip(typed, 30), Rank::names())
        })
    };
    let most = i32::try_from(max_hp.expr.bounds().high).unwrap_or(limits::HP);
    let details = Edit {
        hp: number("Current hp", current, -limits::HP..=most)?.map(Hp),
        level: number("Level", cell(Column::Level), 0..=limits::LEVEL)?,
        save: number("Save", cell(Column::Save), 1..=limits::SCORE)?,
        wisdom: number("Wisdom", cell(Column::Wisdom), 1..=limits::SCORE)?,
        rank: cell(Column::Rank).map(rank).transpose()?,
        tags: cell(Column::Tags).map(Tags::parse).transpose().map_err(|why| why.to_string())?,
        ..Edit::default()
    };
    Ok((name, max_hp, details))
}

/// A cell formatted with decimals saves 23 as `23.00`. Three noughts could be thousands.
fn whole(cell: &str) -> &str {
    [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell)
}

fn number<T>(what: &str, cell: Option<&str>, range: RangeInclusive<T>) -> Result<Option<T>, String>
where
    T: std::str::FromStr + PartialOrd + Display,
{
    let read = |cell| {
        let number =
            whole(cell).replace('−', "-").parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!(
                "{what} is “{}”, and must be a whole number from {} to {}.",
                clip(cell, 30),
                range.start(),
                range.end()
            )
        })
    };
    cell.filter(|cell| !matches!(*cell, "-" | "–" | "—")).map(read).transpose()
}
