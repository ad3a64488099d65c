<script lang="ts">
  import { onDestroy } from 'svelte';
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
  import { answer, type Reply } from './answers.ts';
  import QuickReplies from './QuickReplies.svelte';

  const { request }: { request: HelpRequest } = $props();
  const action = new Action();

  const robot = $derived(live.robot(request.robotId));
  const task = $derived(live.tasks.find(({ id }) => id === request.taskId));
  const held = $derived(request.status === 'interrupted' || task?.status === 'paused');
  const pointing = $derived(view.pointing?.requestId === request.id);
  const typed = $derived(Boolean(drafts.answers[request.id]?.trim()));

  const send = (reply: Reply) => action.run(() => answer(request.id, reply));
  const resume = () => action.run(() => call('tasks.resume', { id: request.taskId }));

  function sendTyped(event: SubmitEvent) {
    event.preventDefault();
    void send({});
  }

  function togglePointing() {
    const { id, floor } = request;
    view.chooseFloor(floor);
    view.pointing = pointing
      ? null
      : {
          requestId: id,
          prompt: `Click where ${robot?.name ?? 'the robot'} should go`,
          pick: (point) => answer(id, { point }),
        };
  }

  onDestroy(() => {
    if (view.pointing?.requestId === request.id) view.pointing = null;
  });
</script>

<article class="floating" aria-label="Question from {robot?.name}">
  <div>
    <p class="row note">
      <span class="grows one-line" title={request.goal}>
        <strong>{robot?.name}</strong> · {request.goal}
      </span>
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
        You can answer now, but nothing moves until you resume.
      </p>
      <button class="button small primary" onclick={resume}><Play />Resume</button>
    </div>
  {/if}

  <PhotoStrip title={request.question} photos={request.views} />
  <button
    class="link"
    title="Show on the map"
    onclick={() => view.showOnMap(request.floor, [request.pose])}
  >
    <Locate /><span class="one-line">{request.floor} · {coordinates(request.pose)}</span>
  </button>

  <QuickReplies {request} onreply={send} />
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
  .link {
    justify-self: start;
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
