<!-- Answers with a spot on one of a question's photos. A mouse sends at once; a finger or the keys aim first. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { PhotoSpot } from '../../src-main/api/help-methods.ts';
  import type { HelpRequest } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { isPhone } from '../client/device.ts';
  import { draw, fetchPhoto } from '../client/pictures.ts';
  import { query } from '../client/query.svelte.ts';
  import Dialog from '../shared/Dialog.svelte';
  import { Crosshair } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import StoredPhoto from '../shared/StoredPhoto.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { whileShown } from '../shared/while-shown.ts';
  import { answer, whoWaits } from './answers.ts';

  const WIDTH = 'min(900px, max(360px, (100dvh - var(--header-height) - 210px) * 4 / 3))';
  /** The floor, a little way ahead. */
  const START = { across: 0.5, down: 0.75 };
  const STEPS: Record<string, [number, number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };

  const { request, first }: { request: HelpRequest; first: number } = $props();
  let index = $state(untrack(() => first));
  let aim = $state<Omit<PhotoSpot, 'camera'> | null>(null);
  let isDrawn = $state(false);
  const loading = new Action();
  const sending = new Action();

  const photo = $derived(request.views[index] ?? request.views[0]!);
  const hash = $derived(photo.hash);
  const inPhoto = $derived({ camera: photo.camera, ...(aim ?? START) });
  const located = query('help.locate', () => ({ id: request.id, inPhoto }));
  const metres = $derived(
    located.value && Math.hypot(located.value.x - request.pose.x, located.value.y - request.pose.y),
  );

  const close = whileShown(() => (view.dialog = null));
  const send = () => sending.run(() => answer(request.id, { inPhoto }).then(close));
  const share = (value: number) => Math.min(1, Math.max(0, Math.round(value * 1000) / 1000));

  function load(image: HTMLImageElement) {
    const wanted = hash;
    const leaving = new AbortController();
    isDrawn = false;
    void untrack(() =>
      loading.runNow(async () => {
        try {
          await draw(image, await fetchPhoto(wanted, leaving.signal));
          isDrawn = !leaving.signal.aborted;
        } catch (error) {
          if (!leaving.signal.aborted) throw error;
        }
      }),
    );
    return () => leaving.abort();
  }

  function aimAt({ clientX, clientY, currentTarget }: MouseEvent & { currentTarget: HTMLElement }) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    aim = { across: share((clientX - left) / width), down: share((clientY - top) / height) };
  }

  let pointerType = '';
  function onclick(event: MouseEvent & { currentTarget: HTMLElement }) {
    // The second half of a double click on the thumbnail must not answer.
    if (!isDrawn || (event.detail > 1 && pointerType === 'mouse')) return;
    const isByKey = event.detail === 0;
    if (!isByKey) aimAt(event);
    if (isByKey && !aim) aim = START;
    else if (isByKey || pointerType === 'mouse') void send();
  }

  function onkeydown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (event.repeat && !step) event.preventDefault();
    if (request.views[Number(event.key) - 1]) choose(Number(event.key) - 1);
    if (!step) return;
    event.preventDefault();
    const size = event.shiftKey ? 0.005 : 0.025;
    const { across, down } = aim ?? START;
    aim = { across: share(across + size * step[0]), down: share(down + size * step[1]) };
  }

  function choose(next: number) {
    index = next;
    aim = null;
  }
</script>

<Dialog title={request.question} width={WIDTH} onclose={close}>
  <p class="prompt row">
    <Crosshair />
    <strong class="grows one-line">
      {isPhone ? 'Tap' : 'Click'} where {whoWaits(request)} should go
    </strong>
    {#if aim && metres !== undefined}<span role="status">{metres.toFixed(1)} m away</span>{/if}
  </p>
  <div class="body scrolls stack">
    <button
      class={['photo', { isDrawn }]}
      aria-label="The {photo.camera} view. Aim with the arrow keys, and send with Enter"
      data-first
      onpointerdown={(event) => (pointerType = event.pointerType)}
      onpointermove={(event) => event.pointerType === 'mouse' && aimAt(event)}
      onpointerleave={(event) => event.pointerType === 'mouse' && (aim = null)}
      {onclick}
      {onkeydown}
    >
      <img alt="" {@attach load} />
      {#if aim}
        <span class="mark" style:left="{100 * aim.across}%" style:top="{100 * aim.down}%"></span>
      {/if}
    </button>
    <Problem message={loading.error ?? sending.error ?? located.error} />
    <div class="row wraps">
      {#each request.views as other, position (other.camera)}
        <button
          class="thumbnail"
          aria-label="The {other.camera} view"
          aria-pressed={position === index}
          onclick={() => choose(position)}
        >
          <StoredPhoto photo={other} alt="" />
          <span class="caption">{other.camera}</span>
        </button>
      {/each}
      <button class="send button attention" disabled={!aim} onclick={send}>Send this spot</button>
    </div>
  </div>
</Dialog>

<style>
  .prompt {
    flex: none;
    min-height: 34px;
    padding: 4px 18px;
    background: var(--amber-fill);
    color: var(--on-amber);
    font-size: 13px;
    font-variant-numeric: tabular-nums;
  }
  .body {
    flex: 0 1 auto;
    padding: 12px;
  }
  .photo {
    position: relative;
    overflow: hidden;
    border-radius: 6px;
    background: var(--hover);
    cursor: crosshair;
    touch-action: manipulation;
  }
  .photo:not(.isDrawn) {
    aspect-ratio: 4 / 3;
    cursor: progress;
  }
  img {
    display: block;
    width: 100%;
  }
  .photo:not(.isDrawn) img {
    display: none;
  }
  .mark {
    position: absolute;
    width: 26px;
    height: 26px;
    border: 3px solid var(--amber-fill);
    border-radius: 50%;
    box-shadow:
      0 0 0 1.5px var(--on-amber),
      inset 0 0 0 1.5px var(--on-amber);
    translate: -50% -50%;
    pointer-events: none;
  }
  .thumbnail {
    position: relative;
    width: 76px;
    border-radius: 6px;
  }
  [aria-pressed='true'] {
    box-shadow: 0 0 0 2px var(--text);
  }
  .send {
    margin-left: auto;
  }
  @media (width < 560px) {
    .thumbnail {
      flex: 1;
      max-width: 25%;
    }
    .send {
      width: 100%;
      margin-top: 4px;
    }
  }
</style>
