//! Turns the text of rules into [`Tables`].
//!
//! `syntax` parses the files and checks their keys against `keys`. `catalog` gives every definition
//! its id, so that `read` can compile them in any order of mention. `derive` then works out what
//! follows from the whole. Every stage runs whatever the earlier ones found, so that all errors come
//! at once; a broken value is replaced by one that sets off nothing more.

mod catalog;
mod data;
mod derive;
pub(crate) mod formula;
mod graph;
#[allow(missing_docs, reason = "each key carries its own help")]
pub mod keys;
mod read;
mod redirects;
#[allow(missing_docs, reason = "only the scenario runner reads it from outside")]
pub(crate) mod syntax;
mod tags;

use crate::defs::Tables;
use crate::formula::Read;
use crate::{Diagnostics, ResourceId, RuleSources};
use catalog::{Catalog, Sections};
use data::Data;
use syntax::Includes;
use tags::Tags;

/// What has been compiled so far.
#[derive(Default)]
struct Loader {
    tables: Tables,
    data: Data,
    tags: Tags,
    constants: formula::constants::Constants,
    entries: read::Entries,
    passed: Vec<derive::Passed>,
    /// The formulas of actions whose values clients are told, and what each reads.
    shown: Vec<(syntax::Field, Vec<crate::formula::Read>)>,
    vital: Option<ResourceId>,
    /// It decides only the defaults of some keys.
    format: u32,
}

impl Loader {
    /// A flag whose default is false in format 1, and true from format 2.
    fn flag_from_format_2(&self, field: Option<&syntax::Field>) -> bool {
        field.and_then(syntax::Field::flag).unwrap_or(self.format >= 2)
    }

    /// The attribute or resource called `name`.
    fn value_named(&self, name: &str) -> Option<Read> {
        let attribute = self.tables.attributes.find(name).map(Read::Attribute);
        attribute.or_else(|| self.tables.resources.find(name).map(Read::Resource))
    }

    /// Whether the rules give `name` a meaning in formulas.
    fn declares(&self, name: &str) -> bool {
        self.value_named(name).is_some() || self.constants.get(name).is_some()
    }

    fn value_names(&self) -> impl Iterator<Item = &str> {
        self.tables.attributes.names().iter().chain(self.tables.resources.names().iter())
    }
}

/// The tables and the warnings, or else the errors.
pub(crate) fn load(sources: &RuleSources) -> Result<(Tables, Diagnostics), Diagnostics> {
    let (roots, report) = syntax::parse_files(&Includes::follow(sources));
    let sections = Sections::new(&roots);
    let (data, format) = (Data::read(&sections, sources), sections.format());
    let mut loader = Loader { data, format, ..Loader::default() };
    let catalog = Catalog::declare(&sections, &mut loader.tables);

    tags::declare(&mut loader, &sections);
    formula::constants::read(&mut loader, &sections);
    read::all(&mut loader, &catalog);
    redirects::read(&mut loader.tables, &sections);
    tags::finish(&mut loader);
    read::meta(&mut loader, &catalog);
    derive::all(&mut loader.tables, &catalog);
    derive::leaks_in_actions(&loader.tables, &loader.shown);
    derive::unread_params(&loader.tables, &loader.passed);

    let warnings = report.finish()?;
    loader.tables.hash = derive::hash(&loader.tables);
    Ok((loader.tables, warnings))
}

/// The path of every file and folder that the rules import or include, as far as they are known.
pub(crate) fn named_paths(sources: &RuleSources) -> Vec<String> {
    let includes = Includes::follow(sources);
    let (roots, _) = syntax::parse_files(&includes);
    let imports = Sections::new(&roots).named("imports", "import");
    imports.iter().filter_map(data::import_path).chain(includes.wanted).collect()
}
