// The types of engine.js, which wasm-bindgen writes when the site is built.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function answer(method: string, path: string, body: string, browser: string): string;
