<script lang="ts">
  import { answerInWords, countBy, timecode } from '../../src-main/api/playhead.ts';
  import type { Replay } from '../../src-main/api/replay-methods.ts';
  import Paged from '../shared/Paged.svelte';
  import { keepInSight } from './follow.ts';
  import type { Playback } from './playback.svelte.ts';

  interface Remark {
    key: string;
    time: number;
    who: string;
    text: string;
    isQuestion?: boolean;
  }

  const { replay, playback }: { replay: Replay; playback: Playback } = $props();

  function exchangeOf(request: Replay['questions'][number]): Remark[] {
    const { id, question, answer, status, time, endTime } = request;
    const who = `${replay.robot.name} asks`;
    const asked = { key: id, time, who, text: question, isQuestion: true };
    if (status === 'withdrawn') asked.who += ', and gets no answer';
    if (!answer) return [asked];
    const text = answerInWords(answer);
    return [asked, { key: `${id} answer`, time: endTime, who: `${answer.author} answers`, text }];
  }

  const remarks: Remark[] = $derived(
    [
      ...replay.questions.flatMap(exchangeOf),
      ...replay.messages.map((sent, i) => ({
        ...sent,
        key: `${i}`,
        who: 'The operator’s message',
      })),
    ].sort((a, b) => a.time - b.time),
  );
  const said = $derived(countBy(remarks, playback.time));
</script>

{#snippet row({ key, time, who, text, isQuestion }: Remark)}
  {const isCurrent = $derived(key === remarks[said - 1]?.key)}
  <button
    class={{ isQuestion, ahead: time > playback.time }}
    aria-current={isCurrent && 'step'}
    onclick={() => playback.seek(time)}
    {@attach isCurrent && keepInSight}
  >
    <span class="note">{timecode(time)} · {who}</span>
    {text}
  </button>
{/snippet}

<section class="pane">
  <h3>Dialogue</h3>
  {#if remarks.length > 0}
    <div class="scrolls">
      <Paged
        label="Replayed dialogue"
        items={remarks}
        key={({ key }) => key}
        current={Math.max(0, said - 1)}
        {row}
      />
    </div>
  {:else}
    <p class="note">Nobody was asked anything in this task.</p>
  {/if}
</section>

<style>
  .scrolls,
  p {
    padding: 0 14px 4px;
  }
  button {
    display: grid;
    max-width: 92%;
    margin: 0 0 4px auto;
    padding: 3px 10px 4px;
    border: 1px solid transparent;
    border-radius: 12px 12px 3px;
    background: var(--blue-wash);
  }
  .isQuestion {
    margin-left: 0;
    border-radius: 12px 12px 12px 3px;
    background: var(--amber-wash);
  }
  [aria-current='step'] {
    border-color: var(--blue);
  }
  .isQuestion[aria-current='step'] {
    border-color: var(--amber-line);
  }
  .ahead {
    border: 1px dashed var(--line-strong);
    background: none;
    color: var(--muted);
  }
  span {
    font-size: 11px;
  }
</style>
