<script lang="ts">
  import type { HelpRequest } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { spotOf, wordsOf } from '../dialogue/answers.ts';
  import { singly } from '../shared/clicks.ts';
  import { coordinates, moment } from '../shared/format.ts';
  import { Crosshair } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import { isAboutTheWay, type Reply } from './answers.ts';

  interface Props {
    request: HelpRequest;
    onreply: (reply: Reply) => void;
    /** Words such as "left" were said to a robot that stood otherwise, so they are only a draft. */
    oncopy: (words: string) => void;
  }
  const { request, onreply, oncopy }: Props = $props();

  const nearby = query(
    'help.nearby',
    () => ({ id: request.id }),
    () => [live.changes.dialogue, live.changes.places],
  );
  let showsAll = $state(false);
  const all = $derived(nearby.value ?? []);

  /** A candidate's name means another spot by now. */
  function wordsIn({ answer }: HelpRequest): string {
    return answer && !/^C\d+$/i.test(answer.text) ? wordsOf(answer) : '';
  }
</script>

{#if all.length > 0}
  <div class="earlier">
    <div class="row note">
      <h4 class="grows">{request.doorId ? 'Earlier at this door' : 'Earlier answers nearby'}</h4>
      {#if all.length > 1}
        <button class="link" aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
          {showsAll ? 'Fewer' : `${all.length - 1} more`}
        </button>
      {/if}
    </div>
    <ul aria-label="Earlier answers">
      {#each showsAll ? all : all.slice(0, 1) as earlier, index (earlier.id)}
        {const spot = $derived(spotOf(earlier))}
        {const words = $derived(wordsIn(earlier))}
        {const key = $derived(index === 0 ? 'e' : undefined)}
        <li class="row">
          <div class="grows">
            <p class="note one-line" title={earlier.question}>{earlier.question}</p>
            {#if words}<p class="words" title={words}>{words}</p>{/if}
            {#if spot}
              <button class="link" onclick={() => view.showOnMap(earlier.floor, [spot])}>
                <Crosshair />Pointed at {coordinates(spot)}
              </button>
            {/if}
            <p class="note one-line">{earlier.answer?.author} · {moment(earlier.askedAt)}</p>
          </div>
          {#if !isAboutTheWay(request) && spot}
            <button
              class="button small"
              aria-keyshortcuts={key}
              onclick={singly(() => onreply({ point: { x: spot.x, y: spot.y } }))}
            >
              Send there
            </button>
          {:else if !isAboutTheWay(request)}
            <button class="button small" aria-keyshortcuts={key} onclick={() => oncopy(words)}>
              Use the words
            </button>
          {/if}
        </li>
      {/each}
    </ul>
  </div>
{/if}

<style>
  .earlier {
    padding: 4px 8px 6px 10px;
    border-radius: var(--radius);
    background: var(--green-wash);
    line-height: 1.35;
  }
  h4 {
    color: var(--green);
    line-height: 24px;
  }
  .link {
    min-height: 24px;
  }
  li + li {
    margin-top: 6px;
    padding-top: 6px;
    border-top: 1px solid var(--line-strong);
  }
  .words {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
