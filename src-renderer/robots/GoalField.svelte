<script lang="ts">
  import { Action } from '../client/action.svelte.ts';
  import { draw } from '../client/pictures.ts';
  import { ImagePlus, X } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { readPhoto, type GoalDraft } from './goals.ts';

  interface Props {
    goal: GoalDraft;
    label: string;
    placeholder: string;
  }
  let { goal = $bindable(), label, placeholder }: Props = $props();
  const reading = new Action();
  let box: HTMLInputElement;
  let chooser: HTMLInputElement;
  let dropping = $state(false);

  function take(event: Event, files: FileList | null | undefined) {
    const file = files?.[0];
    dropping = false;
    if (!file) return;
    event.preventDefault();
    // So that the same file can be chosen again.
    chooser.value = '';
    const target = goal;
    void reading.run(async () => (target.photo = await readPhoto(file)));
    box.focus();
  }

  function ondragover(event: DragEvent) {
    dropping = event.dataTransfer?.types.includes('Files') ?? false;
    if (dropping) event.preventDefault();
  }

  function removePhoto() {
    goal.photo = null;
    box.focus();
  }
</script>

<div
  class={['stack grows', { dropping }]}
  role="presentation"
  {ondragover}
  ondragleave={() => (dropping = false)}
  ondrop={(event) => take(event, event.dataTransfer?.files)}
>
  <input
    bind:this={box}
    bind:value={goal.words}
    id={goal.key}
    aria-label={label}
    placeholder={dropping ? 'Drop the photo here' : goal.photo ? 'What is it called?' : placeholder}
    required={goal.photo !== null}
    autocomplete="off"
    oninput={() => reading.dismiss()}
    onpaste={(event) => take(event, event.clipboardData?.files)}
  />
  <button
    class="button small quiet icon attach"
    type="button"
    aria-label="Add a photo"
    title="Add a photo of the goal. You can also paste or drop one"
    onclick={() => chooser.click()}
  >
    <ImagePlus />
  </button>
  <input
    bind:this={chooser}
    type="file"
    accept="image/*"
    hidden
    onchange={(event) => take(event, chooser.files)}
  />
  {#if goal.photo}
    {const { name, jpeg } = $derived(goal.photo)}
    <div class="photo row">
      <img alt="The goal" {@attach (image) => void draw(image, jpeg)} />
      <span class="note grows one-line" title={name}>{name}</span>
      <button
        class="button small quiet icon"
        type="button"
        aria-label="Remove the photo"
        onclick={removePhoto}
      >
        <X />
      </button>
    </div>
  {/if}
  <Problem message={reading.error} />
</div>

<style>
  .stack {
    position: relative;
    gap: 4px;
  }
  input {
    padding-right: 30px;
    text-overflow: ellipsis;
  }
  .dropping input {
    border: 1px dashed var(--blue);
    background: var(--blue-wash);
  }
  .attach {
    position: absolute;
    top: 2px;
    right: 2px;
  }
  .photo {
    padding: 4px 2px 4px 4px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  img {
    flex: none;
    width: 48px;
    height: 36px;
    border-radius: 4px;
    object-fit: cover;
  }
</style>
