/** Every way in which the console refuses something, with its HTTP status. */
export const ERROR_STATUS = {
  invalid_input: 400,
  invalid_file: 400,
  unauthorised: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  stopped: 409,
  too_large: 413,
  too_many: 429,
  internal: 500,
  storage: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A failure with a known cause. Its message is for people, and is shown without a stack. */
export class Refusal extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'Refusal';
    this.code = code;
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
