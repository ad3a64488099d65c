export { default as Chart } from '@lucide/svelte/icons/chart-line';
export { default as Cone } from '@lucide/svelte/icons/traffic-cone';
export { default as Failure } from '@lucide/svelte/icons/circle-x';
export { default as Filter } from '@lucide/svelte/icons/list-filter';
export { default as Sunrise } from '@lucide/svelte/icons/sunrise';
