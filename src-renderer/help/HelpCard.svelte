<script lang="ts">
  import type { HelpRequest } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { drafts } from '../shared/drafts.svelte.ts';
  import { coordinates, since } from '../shared/format.ts';
  import GoalPhoto from '../shared/GoalPhoto.svelte';
  import { ArrowUp, Crosshair, Locate, Play } from '../shared/icons.ts';
  import PhotoStrip from '../shared/PhotoStrip.svelte';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { answer, whoWaits, type Reply } from './answers.ts';
  import LifeChoice from './LifeChoice.svelte';
  import OpenDoor from './OpenDoor.svelte';
  import QuickReplies from './QuickReplies.svelte';

  const { request }: { request: HelpRequest } = $props();
  const action = new Action();

  const robot = $derived(live.robot(request.robotId));
  const task = $derived(live.tasks.find(({ id }) => id === request.taskId));
  const held = $derived(request.status === 'interrupted' || task?.status === 'paused');
  const shared = $derived(request.alsoWaiting.length > 0);
  const pointing = $derived(view.tool?.kind === 'answer' && view.tool.requestId === request.id);
  const openable = $derived(
    live.doors.find(
      ({ id, canOpen }) => request.kind === 'door' && id === request.doorId && canOpen,
    ),
  );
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
</script>

<article class="floating" aria-label="Question from {whoWaits(request)}">
  <div>
    <p class="row note">
      {#if shared}
        <span class="grows"><strong>{whoWaits(request)}</strong> · one answer serves all</span>
      {:else}
        <span class="grows one-line" title={request.goal}>
          <strong>{robot?.name}</strong> · {request.goal}
        </span>
      {/if}
      <span class="waited" title="Waiting time">{since(request.askedAt)}</span>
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
        You can answer now, but {shared ? `${robot?.name} waits` : 'nothing moves'} until you resume.
      </p>
      <button class="button small primary" onclick={resume}><Play />Resume</button>
    </div>
  {/if}

  <PhotoStrip title={request.question} photos={request.views} />
  <LifeChoice {request}>
    <button
      class="link"
      title="Show on the map"
      onclick={() => view.showOnMap(request.floor, [request.pose])}
    >
      <Locate /><span class="one-line">{request.floor} · {coordinates(request.pose)}</span>
    </button>
  </LifeChoice>

  {#if openable}<OpenDoor door={openable} awaited />{/if}
  <QuickReplies {request} secondary={openable !== undefined} onreply={send} />
  {#if request.kind === 'door' && robot?.simulated}
    <p class="note">In the simulator, “I opened it” also opens the door.</p>
  {/if}

  <form class="row" onsubmit={sendTyped}>
    <input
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
  </form>
  <button
    class={['button', { attention: request.kind === 'direction' && !pointing }]}
    onclick={togglePointing}
  >
    <Crosshair />{pointing ? 'Cancel pointing' : 'Point on the map'}
  </button>
  <Problem message={action.error} />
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
  .question {
    align-items: start;
    margin-top: 3px;
  }
  h3 {
    font-size: 15px;
    line-height: 1.3;
  }
  .waited {
    color: var(--amber);
    font-weight: 600;
  }
  .held {
    padding: 7px 9px;
    border-radius: var(--radius);
    background: var(--amber-wash);
    color: var(--amber);
    font-size: 12px;
  }
  form {
    gap: 6px;
  }
  @keyframes arrive {
    from {
      box-shadow: 0 0 0 6px var(--amber-fill);
    }
  }
</style>
