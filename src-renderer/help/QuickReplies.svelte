<script lang="ts">
  import type { HelpRequest } from '../../src-main/api/records.ts';
  import { hueOf } from '../map/robots.ts';
  import { describeCandidate } from '../shared/candidates.ts';
  import { singly } from '../shared/clicks.ts';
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

  /** C1 to C10 have the digits. */
  const keyOf = (id: string) => (Number(id.slice(1)) <= 10 ? id.at(-1) : undefined);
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
      class={[
        'button small candidate-key',
        candidate.state,
        { primary: candidate.state === 'unexplored' },
      ]}
      title={describeCandidate(candidate)}
      aria-keyshortcuts={keyOf(candidate.id)}
      onclick={singly(() => onreply({ text: candidate.id }))}
      onpointerenter={mark}
      onfocus={mark}
      onpointerleave={unmark}
      onblur={unmark}
    >
      {candidate.id}
    </button>
  {/each}
  {#each quickReplies(request) as { key, ...reply } (key)}
    <button
      class={['button small words', { attention: reply.opened && !secondary }]}
      aria-keyshortcuts={key}
      onclick={singly(() => onreply(reply))}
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
  .row button {
    flex: 1;
  }
  :global([data-device='phone']) .keypad {
    grid-template-columns: repeat(5, minmax(0, 1fr));
    gap: 6px;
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
