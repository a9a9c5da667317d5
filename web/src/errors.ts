import { type InitOutput, takePanic } from "./native/stalemaze.js";

/** The kinds of error, under the names that Python has for them. */
export type ErrorName =
  | "ArgumentTypeError"
  | "InvalidArgumentError"
  | "InvalidPositionError"
  | "InvalidMoveError"
  | "IllegalMoveError"
  | "InvalidStateError"
  | "InvalidRecordError"
  | "ResourceError"
  | "LoadError"
  | "AbortError"
  | "InternalError";

/** Whatever the package throws. `name` tells the kind. A refused call changes nothing. */
export class StalemazeError extends Error {
  override name: ErrorName;
  /** Where an `InvalidRecordError` lies, from 1. */
  readonly line: number | null;

  constructor(name: ErrorName, message: string, line: number | null = null) {
    super(message);
    this.name = name;
    this.line = line;
  }
}

/** @internal An error as the binding throws it, and as it crosses from the worker. */
export interface Failure {
  refusal: ErrorName;
  message: string;
  line: number | null;
}

/** @internal */
export const fromFailure = (it: Failure) => new StalemazeError(it.refusal, it.message, it.line);

/** @internal */
export const messageOf = (error: unknown) => (error instanceof Error ? error.message : `${error}`);

let resetStack = () => {};

/** @internal A trap unwinds nothing, so the stack's top is noted here and put back after one. */
export function watchStack(instance: InitOutput): void {
  const pointer = Reflect.get(instance, "__stack_pointer") as WebAssembly.Global;
  const top = pointer.value;
  resetStack = () => {
    pointer.value = top;
  };
}

/** @internal Makes a call into WebAssembly, and turns whatever comes out into an error of ours. */
export function guard<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (thrown instanceof StalemazeError) throw thrown;
    if (Object.hasOwn(Object(thrown), "refusal")) throw fromFailure(thrown as Failure);
    resetStack();
    throw new StalemazeError(
      "InternalError",
      `internal error: ${takePanic() ?? messageOf(thrown)}`,
    );
  }
}
