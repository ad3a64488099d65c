<script lang="ts">
  import type { Answer, HelpRequest } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { STATUS } from '../robots/tasks.ts';
  import Dialog from '../shared/Dialog.svelte';
  import { coordinates, counted } from '../shared/format.ts';
  import Problem from '../shared/Problem.svelte';
  import { offerUndo } from '../shared/undo.svelte.ts';
  import { robotName, wordsOf } from './answers.ts';

  interface Props {
    request: HelpRequest;
    answer: Answer;
    onclose: () => void;
  }
  const { request, answer, onclose }: Props = $props();
  const retracting = new Action();
  const reliance = query(
    'answers.reliance',
    () => ({ id: request.id }),
    () => [live.changes.dialogue, live.changes.places, live.tasks.map(({ status }) => status)],
  );
  let reason = $state('');

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    const { id, goal } = request;
    void retracting.run(async () => {
      const { changeId } = await call('answers.retract', { id, reason });
      offerUndo(`Retracted the answer about “${goal}”`, changeId);
      onclose();
    });
  }
</script>

{#snippet fate(what: string, outcome: string, isChanged: boolean)}
  <li class="row">
    <span class="grows one-line place-name" title={what}>{what}</span>
    <span class={['badge', { red: isChanged }]}>{outcome}</span>
  </li>
{/snippet}

<Dialog title="Retract this answer?" width="520px" isForm {onclose}>
  <form class="dialog-form" {onsubmit}>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div class="dialog-body scrolls" tabindex="0">
      <blockquote>
        <p class="note">{request.question}</p>
        <p>
          <strong>{answer.author}:</strong>
          {wordsOf(answer)}
          {#if answer.point}<span class="note">pointed at {coordinates(answer.point)}</span>{/if}
        </p>
      </blockquote>
      {#if reliance.value}
        {const { places, otherPlaces, tasks } = $derived(reliance.value)}
        {const placeCount = $derived(places.length + otherPlaces.length)}
        <div>
          <h3>{placeCount === 0 ? 'No place' : counted(placeCount, 'place')} relied on it</h3>
          <ul aria-label="Places that relied on it">
            {#each places as { id, name, status } (id)}
              {const isActive = $derived(status === 'active')}
              {@render fate(name, isActive ? 'Will be retired' : `Already ${status}`, isActive)}
            {/each}
            {#each otherPlaces as { id, name } (id)}
              {@render fate(name, 'Stays, without this answer', false)}
            {/each}
          </ul>
        </div>
        <div>
          <h3>{counted(tasks.length, 'task')} relied on it</h3>
          <ul aria-label="Tasks that relied on it">
            {#each tasks as { id, robotId, goal, status, endedAt } (id)}
              {@render fate(
                `${robotName(robotId)} · ${goal}`,
                endedAt === null
                  ? 'Will be paused'
                  : `Already ${STATUS[status].name.toLowerCase()}`,
                endedAt === null,
              )}
            {/each}
          </ul>
        </div>
      {/if}
      <Problem message={reliance.error} />
    </div>
    <div class="dialog-foot">
      <label class="field">
        Reason <input placeholder="Optional" maxlength="2000" data-first bind:value={reason} />
      </label>
      <Problem message={retracting.error} />
      <div class="row">
        <span class="note grows">No robot is given it again. You can undo this.</span>
        <button class="button" type="button" onclick={onclose}>Cancel</button>
        <button class="button primary" disabled={!reliance.value}>Retract</button>
      </div>
    </div>
  </form>
</Dialog>

<style>
  blockquote {
    padding: 8px 12px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  li {
    padding: 5px 0;
  }
  li + :global(li) {
    border-top: 1px solid var(--line);
  }
</style>
