/**
 * What a view is given.
 * @typedef {object} Context
 * @property {HTMLElement} root Its place on the page.
 * @property {URLSearchParams} parameters
 * @property {AbortSignal} signal Fires when the user leaves it.
 * @property {import("#api").Catalog} catalog
 */

export {};
