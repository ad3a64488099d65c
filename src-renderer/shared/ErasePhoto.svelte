<script lang="ts">
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { borrowFocus } from './focus.ts';
  import Problem from './Problem.svelte';

  interface Props {
    hash: string;
    onerased: (hash: string) => void;
    oncancel: () => void;
  }
  const { hash, onerased, oncancel }: Props = $props();
  const id = $props.id();
  const erasing = new Action();

  function erase() {
    const doomed = hash;
    void erasing.run(() => call('photos.erase', { hash: doomed }).then(() => onerased(doomed)));
  }
</script>

<div class="floating stack" role="alertdialog" aria-label="Erase this photo?" aria-describedby={id}>
  <p {id}>
    <strong>Erasing is final, and cannot be undone.</strong>
    The photo goes from every place, question and transcript: everywhere except in earlier backups.
  </p>
  <Problem message={erasing.error} />
  <!-- Cancel lies where the button that opened this was, so a double click erases nothing. -->
  <div class="row">
    <button class="button danger" onclick={erase}>Erase for good</button>
    <button class="cancel button" onclick={oncancel} {@attach borrowFocus}>Keep the photo</button>
  </div>
</div>

<style>
  .floating {
    position: absolute;
    inset: auto 0 0;
    padding: 12px;
    border-width: 1px 0 0;
    border-radius: 0;
  }
  .row {
    justify-content: end;
  }
  .cancel {
    min-width: 140px;
  }
</style>
