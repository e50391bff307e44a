export const PASSWORD_LENGTH = { min: 8, max: 128 } as const;

export const NAME_LENGTH = 100;

/** Stands for all members wherever an email names who an agent is shared with. */
export const EVERYONE = "everyone";

export const AGENT_NAME = /^[a-z0-9][a-z0-9_.-]{0,63}$/;

export const tidyEmail = (email: string): string => email.trim().toLowerCase();
