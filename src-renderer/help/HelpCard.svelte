<script lang="ts">
  import type { HelpRequest } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { isPhone } from '../client/device.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { hueOf } from '../map/robots.ts';
  import { drafts } from '../shared/drafts.svelte.ts';
  import { coordinates } from '../shared/format.ts';
  import GoalPhoto from '../shared/GoalPhoto.svelte';
  import { ArrowUp, Crosshair, Locate, Picture, Play } from '../shared/icons.ts';
  import PhotoStrip from '../shared/PhotoStrip.svelte';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { shortcutIn } from '../shortcuts/keys.ts';
  import { answer, isAboutTheWay, whoWaits, type Reply } from './answers.ts';
  import EarlierAnswers from './EarlierAnswers.svelte';
  import LifeChoice from './LifeChoice.svelte';
  import OpenDoor from './OpenDoor.svelte';
  import QuickReplies from './QuickReplies.svelte';
  import Waiting from './Waiting.svelte';

  const { request }: { request: HelpRequest } = $props();
  const action = new Action();

  const robot = $derived(live.robot(request.robotId));
  const task = $derived(live.tasks.find(({ id }) => id === request.taskId));
  const held = $derived(request.status === 'interrupted' || task?.status === 'paused');
  const shared = $derived(request.alsoWaiting.length > 0);
  const pointing = $derived(view.tool?.kind === 'answer' && view.tool.requestId === request.id);
  const openable = $derived(
    live.doors.find(
      ({ id, canOpen }) => !isPhone && request.kind === 'door' && id === request.doorId && canOpen,
    ),
  );
  const hasPhotoToPointOn = $derived(request.views.length > 0 && !isAboutTheWay(request));
  let card: HTMLElement;
  let box: HTMLElement;
  const typed = $derived(Boolean(drafts.answers[request.id]?.trim()));

  const send = (reply: Reply) => action.run(() => answer(request.id, reply));
  const resume = () => action.run(() => call('tasks.resume', { id: request.taskId }));

  function sendTyped(event: SubmitEvent) {
    event.preventDefault();
    void send({});
  }

  function togglePointing() {
    if (pointing) view.tool = null;
    else view.useTool({ kind: 'answer', requestId: request.id }, request.floor);
  }

  const pointOnPhoto = (first: number) => view.open({ pointFor: request.id, first });

  function attend() {
    if (request.kind === 'direction') view.attendedId = request.id;
  }

  function copy(words: string) {
    drafts.answers[request.id] = [drafts.answers[request.id], words].join(' ').trim();
    box.focus();
  }

  /** A key works the control that names it. */
  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Escape' && event.target === box) card.focus();
    const key = shortcutIn(event);
    const control =
      key && card.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (!control) return;
    event.preventDefault();
    if (control === box) box.focus();
    else control.click();
  }
</script>

{#snippet pointers(isWorded: boolean)}
  {const onMap = $derived(pointing ? 'Cancel pointing' : 'Point on the map')}
  <button
    type="button"
    class={['button', isWorded ? 'grows' : 'icon', { attention: isWorded && !pointing }]}
    aria-label={onMap}
    title={onMap}
    aria-keyshortcuts="m"
    onclick={togglePointing}
  >
    <Crosshair />{isWorded ? onMap : ''}
  </button>
  {#if hasPhotoToPointOn}
    <button
      type="button"
      class={['button', { icon: !isWorded }]}
      aria-label="Point on a photo"
      title="Point on a photo"
      aria-keyshortcuts="p"
      onclick={() => pointOnPhoto(0)}
    >
      <Picture />{isWorded ? 'On a photo' : ''}
    </button>
  {/if}
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (its keys only work its own buttons) -->
<article
  bind:this={card}
  class="floating"
  aria-label="Question from {whoWaits(request)}"
  data-request={request.id}
  tabindex="-1"
  {onkeydown}
  onfocusin={attend}
  onpointerdown={attend}
  onpointermove={attend}
>
  <div>
    <p class="row note">
      {#if shared}
        <span class="grows"><strong>{whoWaits(request)}</strong> · one answer serves all</span>
      {:else}
        <span class="grows one-line" title={request.goal}>
          <strong class={['robot', hueOf(request.robotId)]}>{robot?.name}</strong> · {request.goal}
        </span>
      {/if}
      <Waiting {request} />
    </p>
    <div class="question row">
      <h3 class="grows">{request.question}</h3>
      {#if request.goalPhoto}<GoalPhoto goal={request.goal} hash={request.goalPhoto} />{/if}
    </div>
  </div>

  {#if held}
    <div class="held row">
      <p class="grows">
        <strong>{task?.status === 'paused' ? 'Paused.' : 'Interrupted.'}</strong>
        You can answer now, but {shared ? `${robot?.name} waits` : 'nothing moves'} until {isPhone
          ? 'it is resumed at the console'
          : 'you resume'}.
      </p>
      {#if !isPhone}<button class="button small primary" onclick={resume}>
          <Play />Resume
        </button>{/if}
    </div>
  {/if}

  <PhotoStrip
    title={request.question}
    photos={request.views}
    onpoint={hasPhotoToPointOn ? pointOnPhoto : undefined}
  />

  {#if openable}<OpenDoor door={openable} awaited />{/if}
  <QuickReplies {request} secondary={openable !== undefined} onreply={send} />
  {#if request.kind === 'door' && robot?.simulated}
    <p class="note">In the simulator, “I opened it” also opens the door.</p>
  {/if}

  <form class="row" onsubmit={sendTyped}>
    <input
      bind:this={box}
      maxlength="2000"
      enterkeyhint="send"
      aria-keyshortcuts="r"
      aria-label="Your answer"
      placeholder="Type an answer…"
      bind:value={drafts.answers[request.id]}
    />
    <button
      class={['button icon', { primary: typed }]}
      aria-label="Send the answer"
      disabled={!typed}
    >
      <ArrowUp />
    </button>
    {#if request.kind !== 'direction'}{@render pointers(false)}{/if}
  </form>
  {#if request.kind === 'direction'}<div class="row pointers">{@render pointers(true)}</div>{/if}
  <Problem message={action.error} />
  <LifeChoice {request}>
    <button
      class="link"
      title="Show on the map"
      onclick={() => view.showOnMap(request.floor, [request.pose])}
    >
      <Locate /><span class="one-line">{request.floor} · {coordinates(request.pose)}</span>
    </button>
  </LifeChoice>
  <EarlierAnswers {request} onreply={send} oncopy={copy} />
</article>

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 8px;
    padding: 11px 12px 12px;
    border-color: var(--amber-line);
    animation: arrive 0.9s ease-out;
  }
  .robot {
    color: var(--blue);
  }
  .question {
    align-items: start;
    margin-top: 3px;
  }
  h3 {
    font-size: 15px;
    line-height: 1.3;
  }
  .held {
    padding: 7px 9px;
    border-radius: var(--radius);
    background: var(--amber-wash);
    color: var(--amber);
    font-size: 12px;
  }
  form,
  .pointers {
    gap: 6px;
  }
  .pointers .grows {
    flex: 1;
  }
  /* While the card itself has the keyboard, its buttons show their keys. Candidates are their own. */
  article:focus-visible :global(button[aria-keyshortcuts]:not(.candidate-key)) {
    position: relative;
  }
  article:focus-visible :global(button[aria-keyshortcuts]:not(.candidate-key)::after) {
    content: attr(aria-keyshortcuts) / '';
    position: absolute;
    inset: -6px -3px auto auto;
    width: 15px;
    border-radius: 4px;
    background: var(--text);
    color: var(--surface);
    font-size: 10px;
    font-weight: 600;
    line-height: 15px;
    text-align: center;
    text-transform: uppercase;
  }
  @keyframes arrive {
    from {
      box-shadow: 0 0 0 6px var(--amber-fill);
    }
  }
</style>
