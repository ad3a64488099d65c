/** Whose setup dialog is open. */
export const setup = $state<{ subject: 'new' | { robotId: string } | null }>({ subject: null });
