<script lang="ts">
  import { query } from '../client/query.svelte.ts';
  import { live } from '../client/live.svelte.ts';
  import { wordsOf } from '../dialogue/answers.ts';
  import { drafts } from '../shared/drafts.svelte.ts';
  import { coordinates } from '../shared/format.ts';
  import { Check, Warning, X } from '../shared/icons.ts';
  import { whoWaits } from './answers.ts';
  import { cards, mustBeRead, type Settled } from './cards.svelte.ts';

  const SHOWN_MS = 6000;

  /** While `isHeld`, going would move the cards below from under the pointer. */
  const { settled, isHeld }: { settled: Settled; isHeld: boolean } = $props();
  const { request, wasLate } = $derived(settled);

  const stored = query('help.get', () => ({ id: request.id }));
  const answer = $derived(stored.value?.answer);
  const task = $derived(live.tasks.find(({ id }) => id === request.taskId));
  const draft = $derived(drafts.answers[request.id]?.trim());

  function dismiss() {
    drafts.forgetAnswer(request.id);
    cards.dismiss(request.id);
  }

  $effect(() => {
    const stays = mustBeRead(settled);
    if (isHeld || (stays && !settled.holdsPlace)) return;
    const timer = setTimeout(stays ? () => cards.shrink(settled) : dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  });
</script>

<div class="floating stack" role={wasLate ? 'alert' : 'status'}>
  <div class="row">
    <p class="note grows one-line" title={request.question}>
      <strong>{whoWaits(request)}</strong> · {request.question}
    </p>
    <button class="button small quiet icon" aria-label="Dismiss" onclick={dismiss}><X /></button>
  </div>
  {#if answer}
    <p class="outcome">
      <Check />
      <span>
        <strong>{answer.author} answered{wasLate ? ' first' : ''}:</strong>
        {wordsOf(answer) || (answer.point && `a point at ${coordinates(answer.point)}`)}
      </span>
    </p>
  {:else if stored.value ?? stored.error}
    <p>{task?.reason ?? 'It needs no answer any more.'}</p>
  {/if}
  {#if wasLate}
    <p class="outcome second"><Warning />Your answer came too late, and moved nothing.</p>
  {/if}
  {#if draft}<p class="note">You had typed: <span class="draft">{draft}</span></p>{/if}
</div>

<style>
  .floating {
    gap: 4px;
    padding: 4px 4px 12px 12px;
    box-shadow: none;
  }
  .outcome {
    display: flex;
    gap: 6px;
    padding-right: 8px;
  }
  .outcome :global(.lucide) {
    margin-top: 2px;
    color: var(--green);
  }
  .second,
  .second :global(.lucide) {
    color: var(--amber);
  }
  .draft {
    color: var(--text);
    user-select: all;
  }
</style>
