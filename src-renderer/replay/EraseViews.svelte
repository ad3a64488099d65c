<script lang="ts">
  import type { Replay } from '../../src-main/api/replay-methods.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { borrowFocus } from '../shared/focus.ts';
  import { counted } from '../shared/format.ts';
  import { Trash } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';

  const { replay }: { replay: Replay } = $props();
  const id = $props.id();
  const erasing = new Action();
  let isAsking = $state(false);

  const erase = () => erasing.run(() => call('tasks.eraseViews', { id: replay.task.id }));

  /** Escape closes the question, and leaves the replay open. */
  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    isAsking = false;
  }
</script>

<button
  class="button small quiet icon"
  aria-label="Erase the recorded pictures"
  title="Erase the recorded pictures"
  aria-expanded={isAsking}
  onclick={() => (isAsking = !isAsking)}
>
  <Trash />
</button>
{#if isAsking}
  <div
    class="floating stack"
    role="alertdialog"
    aria-label="Erase the recorded pictures?"
    aria-describedby={id}
    tabindex="-1"
    {onkeydown}
  >
    <p {id}>
      <strong>Erasing is final, and cannot be undone.</strong>
      The {counted(replay.recordedViews, 'picture')} recorded for this replay will go. Those of questions
      and places stay, as do what a model was shown and earlier backups.
    </p>
    <Problem message={erasing.error} />
    <div class="row">
      <button class="button danger" onclick={erase}>Erase for good</button>
      <button class="button" onclick={() => (isAsking = false)} {@attach borrowFocus}>
        Keep them
      </button>
    </div>
  </div>
{/if}

<style>
  .floating {
    position: absolute;
    top: 100%;
    right: 12px;
    z-index: 1;
    width: min(380px, 100% - 24px);
    padding: 12px;
    border-color: var(--line-strong);
  }
  .row {
    justify-content: end;
  }
</style>
