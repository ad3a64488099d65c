<script lang="ts">
  import { Action } from '../../client/action.svelte.ts';
  import { borrowFocus } from '../../shared/focus.ts';
  import { X } from '../../shared/icons.ts';
  import Problem from '../../shared/Problem.svelte';
  import { whileShown } from '../../shared/while-shown.ts';
  import { panel, type Removal } from './panel.svelte.ts';

  const { removal }: { removal: Removal } = $props();
  const undoing = new Action();

  const dismiss = whileShown(() => (panel.removed = null));
  const undo = () => undoing.run(() => removal.undo().then(dismiss));
</script>

<div class="floating stack" role="status" tabindex="-1" {@attach borrowFocus}>
  <div class="row">
    <p class="grows"><strong>{removal.name}</strong> is removed.</p>
    <button class="button small" onclick={undo}>Undo</button>
    <button class="button small quiet icon" aria-label="Dismiss" onclick={dismiss}><X /></button>
  </div>
  <Problem message={undoing.error} />
</div>

<style>
  .floating {
    justify-self: end;
    width: 256px;
    padding: 5px 5px 5px 12px;
    outline: none;
  }
  .row {
    gap: 4px;
  }
</style>
