/** For a button whose work puts another in its place, where a double click's second half would fall. */
export const singly =
  (act: () => unknown) =>
  ({ detail }: MouseEvent): void => {
    if (detail <= 1) act();
  };
