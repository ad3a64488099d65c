<script lang="ts">
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { singly } from './clicks.ts';
  import { X } from './icons.ts';
  import Problem from './Problem.svelte';
  import { undo } from './undo.svelte.ts';

  const SHOWN_MS = 20_000;

  const { summary, changeId }: { summary: string; changeId: string } = $props();
  const undoing = new Action();

  /** Undoing an undo redoes, so one button serves for both. */
  let newestId = $derived(changeId);
  let isUndone = $state(false);
  let isHovered = $state(false);
  let hasFocus = $state(false);

  const dismiss = () => (undo.offer = null);

  const reverse = () =>
    undoing.run(async () => {
      ({ id: newestId } = await call('journal.undo', { id: newestId }));
      isUndone = !isUndone;
    });

  $effect(() => {
    if (isHovered || hasFocus || undoing.error) return;
    const timer = setTimeout(dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  });
</script>

<div
  class="floating stack"
  role="group"
  aria-label="Last change"
  onpointerenter={() => (isHovered = true)}
  onpointerleave={() => (isHovered = false)}
  onfocusin={({ target }) => (hasFocus = (target as Element).matches(':focus-visible'))}
  onfocusout={() => (hasFocus = false)}
>
  <div class="row">
    <p class="grows">
      {#if isUndone}<strong>Undone:</strong>{/if}
      {summary}
    </p>
    <button class="button small" onclick={singly(reverse)}>{isUndone ? 'Redo' : 'Undo'}</button>
    <button class="button small quiet icon" aria-label="Dismiss" onclick={dismiss}><X /></button>
  </div>
  <Problem message={undoing.error} />
</div>

<style>
  .floating {
    padding: 6px 6px 6px 14px;
    border-color: var(--green);
    background: var(--green-wash);
  }
  .row {
    gap: 4px;
  }
  p {
    max-height: 4.4em;
    overflow: hidden;
  }
</style>
