<script lang="ts">
  import type { HelpRequest } from '../../src-main/api/records.ts';
  import { hueOf } from '../map/robots.ts';
  import { describeCandidate } from '../shared/candidates.ts';
  import { view } from '../shared/view.svelte.ts';
  import { quickReplies, type Reply } from './answers.ts';

  interface Props {
    request: HelpRequest;
    /** Whether the card has a better answer to offer than any of these. */
    secondary: boolean;
    onreply: (reply: Reply) => void;
  }
  const { request, secondary, onreply }: Props = $props();
  const candidates = $derived(request.kind === 'direction' ? request.candidates : []);

  const unmark = () => (view.candidate = null);
</script>

<div
  class={candidates.length > 0 ? ['keypad', hueOf(request.robotId)] : 'row wraps'}
  role="group"
  aria-label="One-click answers"
>
  {#each candidates as candidate (candidate.id)}
    {const mark = () => (view.candidate = candidate)}
    <button
      class={['button small', candidate.state, { primary: candidate.state === 'unexplored' }]}
      title={describeCandidate(candidate)}
      onclick={() => onreply({ text: candidate.id })}
      onpointerenter={mark}
      onfocus={mark}
      onpointerleave={unmark}
      onblur={unmark}
    >
      {candidate.id}
    </button>
  {/each}
  {#each quickReplies(request) as reply (reply.text)}
    <button
      class={['button small words', { attention: reply.opened && !secondary }]}
      onclick={() => onreply(reply)}
    >
      {reply.text}
    </button>
  {/each}
</div>

<style>
  /* Twelve candidates and the words fill two rows. */
  .keypad {
    display: grid;
    grid-template-columns: repeat(7, minmax(0, 1fr));
    gap: 4px;
  }
  .keypad button {
    padding: 0;
  }
  .keypad .words {
    grid-column: span 2;
    font-size: 11.5px;
  }
  .new {
    border-color: var(--blue);
    color: var(--blue);
  }
  .visited {
    background: var(--sunken);
    color: var(--muted);
  }
</style>
