//! What students and contestants are told, from one Fluent catalogue for each language.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};

use crate::wording::number;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lang {
    #[default]
    English,
    Chinese,
}

type Catalogue = FluentBundle<FluentResource>;

impl Lang {
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// For a code such as `zh` or `en-GB`, if the language is built in.
    pub fn of(code: &str) -> Option<Self> {
        let language = code.split(['-', '_']).next()?;
        [Self::English, Self::Chinese]
            .into_iter()
            .find(|lang| lang.code() == language)
    }

    /// A message that takes no arguments.
    pub fn say(self, key: &str) -> String {
        Message::new(key).text(self)
    }

    fn catalogue(self) -> &'static Catalogue {
        static ENGLISH: LazyLock<Catalogue> =
            LazyLock::new(|| load(Lang::English, include_str!("en.ftl")));
        static CHINESE: LazyLock<Catalogue> =
            LazyLock::new(|| load(Lang::Chinese, include_str!("zh.ftl")));
        match self {
            Self::English => &ENGLISH,
            Self::Chinese => &CHINESE,
        }
    }
}

fn load(lang: Lang, text: &str) -> Catalogue {
    let code: unic_langid::LanguageIdentifier = lang.code().parse().expect("the code is valid");
    let mut catalogue = Catalogue::new_concurrent(vec![code]);
    catalogue.set_use_isolating(false);
    catalogue.set_formatter(Some(|value, _| match value {
        FluentValue::Number(value) => Some(number(value.value)),
        _ => None,
    }));
    let resource = FluentResource::try_new(text.into()).expect("the catalogue is valid");
    catalogue
        .add_resource(resource)
        .expect("no key is there twice");
    catalogue
}

/// Something to say, in no language yet. Code in it stands between backticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    key: String,
    arguments: Vec<(String, Argument)>,
    english: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Argument {
    Number(i64),
    /// Safe to print.
    Text(String),
    /// One after another.
    Messages(Vec<Message>),
}

impl Message {
    pub fn new(key: &str) -> Self {
        Self {
            key: key.into(),
            ..Self::default()
        }
    }

    /// For a fault or a rule, whose English stands beside its definition. Other catalogues have the key.
    pub fn translated(key: String, english: &str) -> Self {
        Self {
            key,
            arguments: Vec::new(),
            english: Some(english.into()),
        }
    }

    pub fn with(mut self, name: &str, value: impl Into<Argument>) -> Self {
        self.arguments.push((name.into(), value.into()));
        self
    }

    /// This sentence, and then another.
    pub fn and(self, next: Self) -> Self {
        Message::new("two-sentences")
            .with("first", self)
            .with("second", next)
    }

    pub fn text(&self, lang: Lang) -> String {
        let catalogue = lang.catalogue();
        let Some(pattern) = catalogue
            .get_message(&self.key)
            .and_then(|message| message.value())
        else {
            debug_assert!(self.english.is_some(), "no message is called {}", self.key);
            return self.english.clone().unwrap_or_else(|| self.key.clone());
        };
        let mut arguments = FluentArgs::new();
        for (name, argument) in &self.arguments {
            match argument {
                Argument::Number(value) => arguments.set(name.as_str(), *value),
                Argument::Text(text) => arguments.set(name.as_str(), text.as_str()),
                Argument::Messages(messages) => {
                    let texts = messages.iter().map(|message| message.text(lang));
                    arguments.set(name.as_str(), texts.collect::<String>());
                }
            }
        }
        let mut errors = Vec::new();
        let text = catalogue.format_pattern(pattern, Some(&arguments), &mut errors);
        debug_assert!(errors.is_empty(), "{}: {errors:?}", self.key);
        text.into_owned()
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Messages(vec![message])
    }
}

impl From<Vec<Message>> for Argument {
    fn from(messages: Vec<Message>) -> Self {
        Self::Messages(messages)
    }
}

macro_rules! number_arguments {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Argument {
            fn from(value: $integer) -> Self {
                i64::try_from(value).map_or_else(|_| Self::Text(number(value)), Self::Number)
            }
        }
    )*};
}

number_arguments!(i32, i64, u32, u64, u128, usize);

#[cfg(test)]
mod tests;
