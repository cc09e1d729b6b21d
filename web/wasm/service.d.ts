// What wasm-bindgen makes of src/browser/service.rs when the site is built.

export default function init(source: { module_or_path: WebAssembly.Module }): Promise<unknown>;

interface Post {
  tell(client: number, message: string): void;
  start(job: number, lane: string, work: string): void;
  stop(job: number): void;
}

export class Core {
  static open(
    folder: string,
    hindrance: string | undefined,
    secret: Uint8Array,
    seed: number,
    post: Post,
  ): Promise<Core>;
  arrive(client: number): void;
  hear(client: number, text: string): void;
  leave(client: number): void;
  report(job: number, report: string): void;
  fail(job: number, cause?: string): void;
  step(): number;
  backup(): Uint8Array<ArrayBuffer>;
  restore(backup: Uint8Array): void;
}
