// Adds a part of the program to the running first file, in the page or in a worker. src/main.rs says what the parts are.
import { initSync } from "./reckoner.js";

/** Parts share files, and to instantiate one again would reset its data.
 * @type {Map<WebAssembly.Module, Promise<WebAssembly.Instance>>} */
const instances = new Map();

/** @param {WebAssembly.Module} module @returns {Promise<WebAssembly.Instance>} */
function instantiated(module) {
  const instance = instances.get(module) ?? WebAssembly.instantiate(module, { __wasm_split: initSync() });
  instances.set(module, instance);
  return instance;
}

/** Gives the function that wasm_split_helpers calls, with a place in the function table to report back to.
 * @param {string} part @returns {(callback: number, data: number) => Promise<void>} */
const loaderOf = (part) => async (callback, data) => {
  const loading = self.reckoner.modulesOf(part).then((modules) => Promise.all(modules.map(instantiated)));
  const isLoaded = Boolean(await loading.catch(console.error));
  initSync().__indirect_function_table.get(callback)(data, isLoaded);
};

export const __wasm_split_load_later = loaderOf("later");
export const __wasm_split_load_links = loaderOf("links");
export const __wasm_split_load_worker = loaderOf("worker");
export const __wasm_split_load_reader = loaderOf("reader");
