//! The header's declarations, read back from the regular text that cbindgen writes.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

/// All that a compiled host depends on.
#[derive(Default)]
pub struct Abi {
    /// Each with its value.
    pub constants: Vec<(String, String)>,
    /// Each with the type that it stands for.
    pub aliases: Vec<(String, String)>,
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
}

pub struct Struct {
    pub name: String,
    pub size: usize,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub name: String,
    pub type_name: String,
    pub offset: usize,
}

pub struct Function {
    pub result: String,
    pub name: String,
    pub parameters: Vec<String>,
}

/// Splits `const char *text` into its type and its name.
pub fn split_declaration(declaration: &str) -> (&str, &str) {
    let name = declaration.rfind([' ', '*']).map_or(declaration.len(), |last| last + 1);
    (declaration[..name].trim(), &declaration[name..])
}

impl Abi {
    /// Fails if a struct would have padding, or could not grow by the header's conventions.
    pub fn parse(header: &str) -> Result<Self> {
        let code = Regex::new(r"(?s)/\*.*?\*/|//[^\n]*")?.replace_all(header, "");
        let all = |pattern: &str| -> Result<Vec<(String, String)>> {
            let pair = |found: regex::Captures<'_>| (found[1].to_owned(), found[2].to_owned());
            Ok(Regex::new(pattern)?.captures_iter(&code).map(pair).collect())
        };
        let mut abi = Self { constants: all(r"(?m)^#define (\w+) (.+)$")?, ..Self::default() };
        let mut sizes: BTreeMap<_, _> = [("uint32_t", 4), ("uint64_t", 8), ("double", 8)]
            .map(|(name, size)| (name.to_owned(), size))
            .into();
        for (target, name) in all(r"typedef (\w+) (\w+);")? {
            let size = sizes.get(&target).with_context(|| format!("{name} has no fixed width"))?;
            sizes.insert(name.clone(), *size);
            abi.aliases.push((name, target));
        }
        for (body, name) in all(r"typedef struct \w+ \{([^}]*)\} (\w+);")? {
            let laid_out = Struct::lay_out(&name, &body, &sizes)?;
            sizes.insert(name, laid_out.size);
            abi.structs.push(laid_out);
        }
        for (head, parameters) in all(r"(?m)^(\w[\w *]*tribunal_\w+)\(([^)]*)\);")? {
            let (result, name) = split_declaration(&head);
            let parameters = parameters.split(',').map(|one| one.trim().to_owned()).collect();
            abi.functions.push(Function { result: result.into(), name: name.into(), parameters });
        }
        Ok(abi)
    }
}

impl Struct {
    fn lay_out(name: &str, body: &str, sizes: &BTreeMap<String, usize>) -> Result<Self> {
        let (mut fields, mut offset) = (Vec::new(), 0_usize);
        for declaration in body.split(';').map(str::trim).filter(|text| !text.is_empty()) {
            let (type_name, field) = split_declaration(declaration);
            let size = match sizes.get(type_name) {
                Some(size) => *size,
                None if type_name.ends_with('*') => 8,
                None => bail!("{name}.{field} is a {type_name}, which has no fixed width"),
            };
            ensure!(
                offset.is_multiple_of(size.min(8)),
                "there would be padding before {name}.{field}; add a `reserved` field"
            );
            fields.push(Field { name: field.into(), type_name: type_name.into(), offset });
            offset += size;
        }
        ensure!(offset.is_multiple_of(8), "{name} must fill a multiple of 8 bytes");
        Ok(Self { name: name.into(), size: offset, fields })
    }
}

/// Moves each family of constants to just after the `typedef` that documents it; cbindgen writes
/// all types first. `families` gives each constant's type.
pub fn group_constants(header: &str, families: &BTreeMap<String, String>) -> String {
    let family_of = |paragraph: &str| {
        let define = paragraph.lines().last()?.strip_prefix("#define ")?;
        families.get(define.split(' ').next()?)
    };
    let mut grouped = Vec::new();
    for paragraph in header.split("\n\n").filter(|paragraph| family_of(paragraph).is_none()) {
        let mut text = paragraph.to_owned();
        let belongs = |family: &String| paragraph.ends_with(&format!(" {family};"));
        for member in header.split("\n\n").filter(|other| family_of(other).is_some_and(belongs)) {
            text = text + "\n" + member;
        }
        grouped.push(text);
    }
    grouped.join("\n\n")
}
