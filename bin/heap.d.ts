export const SMALL_YOUNG_HEAP: string;
