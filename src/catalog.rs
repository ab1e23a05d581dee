//! The commands as Discord is told of them, in a form that the terminal can use too.

#[derive(Debug, Clone)]
pub struct Command {
    /// As it is typed, without the slash: `character add`.
    pub name: String,
    pub help: String,
    /// The required ones come first.
    pub options: Vec<Parameter>,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    pub help: String,
    pub required: bool,
    pub kind: Kind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// Text for which the app has suggestions.
    Suggested,
    Choice(Vec<String>),
    Integer,
    Flag,
    Person,
    File,
}
