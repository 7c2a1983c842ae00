//! Writes C++ in the terms of tests/engine/runtime/StandInReflection.h.

use std::path::Path;

use crate::parse::{Enum, Function, Header, Parameter, Property, Type};

const ROUTES: [&str; 3] = ["Server", "Client", "NetMulticast"];

pub fn include(path: &Path) -> String {
    format!("#include \"{}\"\n", path.display().to_string().replace('\\', "/"))
}

/// Defines the macro that each `GENERATED_BODY()` of the header comes to.
pub fn generated_header(header: &Header) -> String {
    let file = format!("STAND_IN_{}", header.stem);
    let bodies = header.types.iter().map(|reflected| {
        format!("#define {file}_{} {}\n", reflected.body_line, generated_body(reflected))
    });
    format!("#undef STAND_IN_FILE\n#define STAND_IN_FILE {file}\n{}", bodies.collect::<String>())
}

fn generated_body(reflected: &Type) -> String {
    let mut body = "public: static const StandIn::FType& StandInType();".to_owned();
    if let Some(parent) = &reflected.parent {
        body += &format!(" using Super = {parent};");
    }
    if !reflected.is_class {
        return body;
    }
    body += &format!(" using ThisClass = {}; static UClass* StaticClass();", reflected.name);
    for function in reflected.functions.iter().filter(|function| has_implementation(function)) {
        let name = format!("{}_Implementation", function.name);
        body += &format!(" virtual {};", signature(function, &name));
    }
    body + " private:"
}

fn route(function: &Function) -> Option<&'static str> {
    ROUTES.into_iter().find(|route| function.specifiers.has(route))
}

fn has_implementation(function: &Function) -> bool {
    route(function).is_some() || function.specifiers.has("BlueprintNativeEvent")
}

fn signature(function: &Function, name: &str) -> String {
    let parameters = list(&function.parameters, |p| format!("{} {}", p.type_name, p.name));
    let constness = if function.is_const { " const" } else { "" };
    format!("{} {name}({parameters}){constness}", function.result)
}

fn list<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(", ")
}

/// The one source file that describes every reflected type.
pub fn reflection(headers: &[Header]) -> String {
    let types: Vec<_> = headers.iter().flat_map(|header| &header.types).collect();
    let classes: Vec<_> = types.iter().filter(|reflected| reflected.is_class).collect();
    let mut text = "#include \"StandInReflection.h\"\n".to_owned();
    text.extend(headers.iter().map(|header| include(&header.path)));
    text.extend(headers.iter().flat_map(|header| &header.enums).map(enum_names));
    text.extend(types.iter().map(|reflected| members(reflected)));
    for class in &classes {
        text += &static_class(class);
        text.extend(class.functions.iter().filter_map(|function| thunk(class, function)));
    }
    let all = list(&classes, |class| format!("{}::StaticClass()", class.name));
    text + &format!(
        "const std::vector<UClass*>& StandIn::NativeClasses()\n{{\n\
         static const std::vector<UClass*> Classes = {{{all}}};\nreturn Classes;\n}}\n"
    )
}

fn enum_names(Enum { name, values }: &Enum) -> String {
    let table = format!("std::vector<std::pair<const char*, {name}>>");
    let entries = list(values, |value| format!("{{\"{value}\", {name}::{value}}}"));
    format!(
        "template <> const {table}& StandIn::EnumNames<{name}>()\n{{\n\
         static const {table} Names = {{{entries}}};\nreturn Names;\n}}\n"
    )
}

fn members(reflected: &Type) -> String {
    let name = &reflected.name;
    let parent = reflected.parent.as_ref().map_or("nullptr", |_| "&Super::StandInType()");
    let properties = list(&reflected.properties, |member| property(name, member));
    let functions = list(&reflected.functions, |member| function(name, member));
    format!(
        "const StandIn::FType& {name}::StandInType()\n{{\n\
         static const StandIn::FType Described = {{{parent}, {{{properties}}}, {{{functions}}}}};\n\
         return Described;\n}}\n"
    )
}

fn property(owner: &str, Property { name, specifiers }: &Property) -> String {
    let notify = specifiers.value("ReplicatedUsing");
    let replicates = notify.is_some() || specifiers.has("Replicated");
    let notify = notify.map_or("nullptr".to_owned(), |function| format!("\"{function}\""));
    format!(
        "\n{{{{\"{name}\", [](void* In) -> void* {{ return &static_cast<{owner}*>(In)->{name}; }}, \
         &StandIn::ConversionOf<decltype({owner}::{name})>, {replicates}, {notify}}}}}"
    )
}

/// The entry that calls a function by its name, as a Blueprint or the network does.
fn function(owner: &str, function: &Function) -> String {
    let Function { name, parameters, is_static, .. } = function;
    let read = |Parameter { type_name, name }: &Parameter| {
        format!(
            "auto Its{name} = StandIn::Argument<std::decay_t<{type_name}>>(Given, \"{name}\"); "
        )
    };
    let write =
        |name: &str, value: &str| format!("Results.Add(\"{name}\", StandIn::ToValue({value})); ");
    let is_output =
        |p: &&Parameter| p.type_name.ends_with('&') && !p.type_name.starts_with("const");

    let target =
        if *is_static { format!("{owner}::") } else { format!("static_cast<{owner}*>(Self)->") };
    let suffix = route(function).map_or("", |_| "_Implementation");
    let call =
        format!("{target}{name}{suffix}({})", list(parameters, |p| format!("Its{}", p.name)));
    let mut body: String = parameters.iter().map(read).collect();
    body += &if function.result == "void" { call + "; " } else { write("ReturnValue", &call) };
    let outputs = parameters.iter().filter(is_output);
    body.extend(outputs.map(|output| write(&output.name, &format!("Its{}", output.name))));

    let names = list(parameters, |parameter| format!("\"{}\"", parameter.name));
    let route = route(function).unwrap_or("Local");
    let is_reliable = function.specifiers.has("Reliable");
    format!(
        "\n{{\"{name}\", {{{names}}}, \
         [](UObject* Self, const StandIn::FValue& Given, StandIn::FValue& Results) {{ {body}}}, \
         {is_static}, StandIn::FFunction::{route}, {is_reliable}}}"
    )
}

fn static_class(class: &Type) -> String {
    let name = &class.name;
    let parent = class.parent.as_ref().map_or("nullptr", |_| "Super::StaticClass()");
    let construct = if class.specifiers.has("Abstract") {
        "nullptr".to_owned()
    } else {
        format!("[]() -> UObject* {{ return new {name}; }}")
    };
    format!(
        "UClass* {name}::StaticClass()\n{{\n\
         static UClass Described = {{\"{name}\", {parent}, &StandInType(), {construct}, {{}}}};\n\
         return &Described;\n}}\n"
    )
}

/// The body of a function that its class declares and does not define.
fn thunk(class: &Type, function: &Function) -> Option<String> {
    let Function { name, parameters, .. } = function;
    let body = if route(function).is_some() {
        let add = |p: &Parameter| format!("Sent.Add(\"{0}\", StandIn::ToValue({0})); ", p.name);
        let arguments: String = parameters.iter().map(add).collect();
        format!("StandIn::FValue Sent; {arguments}StandIn::SendRpc(this, \"{name}\", Sent);")
    } else if has_implementation(function) {
        format!("return {name}_Implementation({});", list(parameters, |p| p.name.clone()))
    } else if function.specifiers.has("BlueprintImplementableEvent") {
        String::new()
    } else {
        return None;
    };
    Some(format!("{} {{ {body} }}\n", signature(function, &format!("{}::{name}", class.name))))
}
