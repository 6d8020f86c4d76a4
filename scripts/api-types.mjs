// Writes web/api.d.ts, the types of the API, from the OpenAPI document that the binary serves.

import { writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { Server } from "../tests/browser/server.mjs";

/**
 * The schema of an object.
 * @param {[name: string, schema: object][]} fields
 * @param {string[]} [required] By default all.
 */
function object(fields, required = fields.map(([name]) => name)) {
  return { type: "object", properties: Object.fromEntries(fields), required };
}

/** The schema of a route's request and reply. A request without a body has its query as fields. */
function route({ parameters, requestBody, responses }) {
  const schemaOf = ({ content }) => content["application/json"].schema;
  const query = parameters.filter((parameter) => parameter.in === "query");
  const fields = object(
    query.map(({ name, schema }) => [name, schema]),
    query.filter(({ required }) => required).map(({ name }) => name),
  );
  return object([
    ["request", requestBody ? schemaOf(requestBody) : fields],
    ["reply", schemaOf(responses[200] ?? responses[201])],
  ]);
}

const server = new Server();
await server.start();
const { routes, components } = await server.document().finally(() => server.dispose());

const schemas = {
  ...components.schemas,
  Routes: object(routes.map(([name, operation]) => [name, route(operation)])),
};

/**
 * Gives the generator the type of a schema that it would get wrong. It makes a numbered copy of
 * each reference that has a description, and takes a schema that allows anything for an object.
 */
function named(_, schema) {
  const { $ref, description, ...rest } = schema ?? {};
  if ($ref) return { tsType: $ref.split("/").at(-1), description };
  const allowsAnything = typeof description === "string" && Object.keys(rest).length === 0;
  return allowsAnything ? { tsType: "unknown", description } : schema;
}

const options = { bannerComment: "", additionalProperties: false };
const types = Object.entries(JSON.parse(JSON.stringify(schemas), named)).map(([name, schema]) =>
  compile(schema, name, options),
);
const banner = "// Written by scripts/api-types.mjs. Do not edit.\n";
writeFileSync(
  new URL("../web/api.d.ts", import.meta.url),
  [banner, ...(await Promise.all(types))].join("\n"),
);
