//! The OpenAPI document, which is made from the table of routes and the types in it.

use mastermind_api::routes::{Failure, ROUTES, Route, Schemas, schemas};
use serde_json::{Map, Value, json};

const DESCRIPTION: &str = "Codebreaker, the assistant and the strategy explorer. Codes are written \
    in the symbols of their game, which by default are the first of 1234567890A…Z; `_` is a blank. \
    Turns and pegs count from 1. Requests and replies are those of the commands of the same purpose.";

pub(crate) fn document() -> String {
    let mut found = Schemas::new();
    schemas::<Failure>(&mut found);
    let names = ROUTES.each_ref().map(|route| route.schemas.map(|add| add(&mut found)));
    let mut schemas: Value =
        found.into_iter().map(|(name, schema)| (name, json!(schema))).collect();

    let mut paths = json!({});
    for (route, [request, reply]) in ROUTES.iter().zip(names) {
        let mut operation = operation(route, &reply);
        let described = if request == "Nothing" { &reply } else { &request };
        operation["description"] = schemas[described]["description"].clone();
        let (properties, required) = fields(&schemas[&request], &schemas);
        if route.method == "POST" {
            // A schema of several parts cannot refuse unknown fields, so the parts are merged.
            schemas[&request] = json!({
                "type": "object",
                "properties": properties,
                "required": required,
                "additionalProperties": false,
            });
            operation["requestBody"] = json!({ "required": true, "content": content(&request) });
        } else {
            let parameters = operation["parameters"].as_array_mut().expect("it is a list");
            parameters.extend(properties.into_iter().map(|(name, schema)| {
                let required = required.contains(&json!(name));
                json!({ "name": name, "in": "query", "required": required, "schema": schema })
            }));
        }
        paths[format!("/api/v1/{}", route.path)][route.method.to_lowercase()] = operation;
    }
    let version = env!("CARGO_PKG_VERSION");
    let info = json!({ "title": "Mastermind", "description": DESCRIPTION, "version": version });
    json!({ "openapi": "3.1.0", "info": info, "paths": paths, "components": { "schemas": schemas } }).to_string()
}

fn operation(route: &Route, reply: &str) -> Value {
    let id =
        json!({ "name": "id", "in": "path", "required": true, "schema": { "type": "string" } });
    let status = route.handler.status().to_string();
    json!({
        "operationId": route.name,
        "parameters": Vec::from_iter(route.path.contains("{id}").then_some(id)),
        "responses": {
            status: { "description": "The reply", "content": content(reply) },
            "default": { "description": "A refusal", "content": content("Failure") },
            // A head that is too long reaches no route.
            "414": { "description": "The address is too long. There is no body" },
            "431": { "description": "The headers are too long. There is no body" },
        },
    })
}

fn content(schema: &str) -> Value {
    json!({ "application/json": { "schema": { "$ref": format!("#/components/schemas/{schema}") } } })
}

/// The properties of an object's schema and of all its parts, and the names of those required.
fn fields(schema: &Value, schemas: &Value) -> (Map<String, Value>, Vec<Value>) {
    if let Some((_, name)) = schema["$ref"].as_str().and_then(|path| path.rsplit_once('/')) {
        return fields(&schemas[name], schemas);
    }
    let mut properties = schema["properties"].as_object().cloned().unwrap_or_default();
    let mut required = schema["required"].as_array().cloned().unwrap_or_default();
    for part in schema["allOf"].as_array().into_iter().flatten() {
        let (further, further_required) = fields(part, schemas);
        properties.extend(further);
        required.extend(further_required);
    }
    (properties, required)
}
