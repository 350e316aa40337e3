import 'circlide/elements';

document.querySelector('circlide-drop')?.player?.bodyOf(document.body);
