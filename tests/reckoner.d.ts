// What the scripts in public/ use that only the build writes, or that one of them gives to another.
declare module "*/reckoner.js" {
  export function initSync(): WebAssembly.ModuleImports & { __indirect_function_table: WebAssembly.Table };
  export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

declare var reckoner: { modulesOf(part: string): Promise<WebAssembly.Module[]> };
