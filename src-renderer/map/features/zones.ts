export const WHAT_ZONES_BIND =
  'A zone binds every robot on this floor at once. A robot’s own navigation stack does not know of it.';
