<!-- Two answers that contradict each other, side by side. -->
<script lang="ts">
  import type { Contradiction } from '../../src-main/api/curation.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { counted, moment } from '../shared/format.ts';
  import { Check } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { offerUndo } from '../shared/undo.svelte.ts';
  import AnswerBubble from './AnswerBubble.svelte';
  import { lifeInWords, spotOf } from './answers.ts';
  import Retract from './Retract.svelte';

  const { earlier, later }: Contradiction = $props();
  const reconciling = new Action();
  const isOneQuestion = $derived(earlier.question === later.question);
  const apart = $derived.by(() => {
    const [first, second] = [spotOf(earlier), spotOf(later)];
    return first && second && Math.hypot(first.x - second.x, first.y - second.y);
  });

  function reconcile() {
    const summary = `Let both answers about “${later.goal}” stand`;
    void reconciling.run(async () => {
      const pair = { earlier: earlier.id, later: later.id };
      offerUndo(summary, (await call('answers.reconcile', pair)).changeId);
    });
  }
</script>

<div class="dispute stack">
  <div>
    <h4>{isOneQuestion ? later.question : later.goal}</h4>
    <p class="note">
      {later.floor}{apart ? ` · the two spots are ${apart.toFixed(1)} m apart` : ''}
    </p>
  </div>
  <div class="sides">
    {#each [earlier, later] as request (request.id)}
      {const answer = $derived(request.answer!)}
      <div class="side" role="group" aria-label="{request === later ? 'Later' : 'Earlier'} answer">
        <div class="note">
          <strong class="one-line" title={answer.author}>{answer.author}</strong>
          {moment(answer.answeredAt)}
          {#if !isOneQuestion}<p>“{request.question}”</p>{/if}
        </div>
        <AnswerBubble {request} {answer} />
        <p class="note">
          {lifeInWords(answer)}
          {#if request.reuseCount > 0}<br />Reused by {counted(request.reuseCount, 'task')}{/if}
        </p>
        <Retract {request} {answer} look="button small" />
      </div>
    {/each}
  </div>
  <button class="button small" onclick={reconcile}><Check />Both are right</button>
  <Problem message={reconciling.error} />
</div>

<style>
  .dispute {
    padding: 10px 14px 14px;
    border-bottom: 1px solid var(--line);
  }
  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 4px 8px;
  }
  .side {
    display: grid;
    grid-row: span 4;
    grid-template: subgrid / minmax(0, 1fr);
  }
  strong {
    color: var(--text);
  }
</style>
