const STORED = 'evolife.tour-dismissed';

class Tour {
  dismissed = $state(localStorage.getItem(STORED) === 'true');

  setDismissed(dismissed: boolean): void {
    this.dismissed = dismissed;
    localStorage.setItem(STORED, String(dismissed));
  }
}

export const tour = new Tour();
