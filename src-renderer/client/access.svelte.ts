const STORED = 'evolife.token';

/** The token in `…#token=TOKEN`, if there is one. */
const tokenIn = (address: string): string | null =>
  new URLSearchParams(address.split('#')[1]).get('token');

/** The token that lets this browser in. */
class Access {
  token = $state(localStorage.getItem(STORED));
  refused = $state(false);

  /** Takes a token, or a whole address with one in it. */
  offer(text: string): void {
    const token = (tokenIn(text) ?? text).trim();
    // Anything else cannot travel in a header, so it cannot be right.
    if (!/^[ -~]+$/.test(token)) {
      this.refuse();
      return;
    }
    localStorage.setItem(STORED, token);
    this.token = token;
    this.refused = false;
  }

  takeFromAddress(): void {
    if (tokenIn(location.href) === null) return;
    this.offer(location.href);
    history.replaceState(null, '', location.pathname);
  }

  refuse(): void {
    // Another tab may have stored a newer one.
    if (localStorage.getItem(STORED) === this.token) localStorage.removeItem(STORED);
    this.token = null;
    this.refused = true;
  }
}

export const access = new Access();
