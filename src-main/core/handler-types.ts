import type { MethodName, Result, ValidInput } from '../api/methods.ts';

export type Handlers = {
  [M in MethodName]: (input: ValidInput<M>) => Result<M> | Promise<Result<M>>;
};
