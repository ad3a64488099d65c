<script lang="ts">
  import { User } from '../shared/icons.ts';
  import { operator } from '../shared/operator.svelte.ts';

  const id = $props.id();
  let sheet: HTMLElement;

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    sheet.hidePopover();
  }
</script>

<button
  class="button quiet"
  aria-label="{operator.name}: set your name"
  title="Your changes and answers are recorded under this name"
  popovertarget={id}
>
  <User /><span class="one-line">{operator.name}</span>
</button>
<form bind:this={sheet} {id} class="floating" popover="auto" {onsubmit}>
  <label class="field">
    Your name
    <!-- svelte-ignore a11y_autofocus (it is how a popover hands on the focus) -->
    <input placeholder="Operator" maxlength="200" autofocus bind:value={operator.given} />
  </label>
  <p class="note">Your changes and answers are recorded under it. This browser remembers it.</p>
</form>

<style>
  button {
    gap: 5px;
    max-width: 150px;
    padding: 0 8px;
    font-size: 12px;
    font-weight: 400;
  }
  form {
    inset: 4px auto auto;
    position-area: bottom;
    width: 250px;
    padding: 12px;
    color: inherit;
    white-space: normal;
  }
  p {
    margin-top: 6px;
  }
  @media (width < 1180px) {
    span {
      display: none;
    }
  }
</style>
