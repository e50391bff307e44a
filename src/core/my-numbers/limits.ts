export const MOST_NUMBERS = 24;
export const NUMBER_NAME_LENGTH = 80;
