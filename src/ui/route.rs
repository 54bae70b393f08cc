use crate::schema::{FightId, SheetId};

/// A screen, and what it shows. An empty part is that screen's default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Route {
    Calculator,
    Sheets(SheetId),
    Fights,
    Fight(FightId),
    Players(FightId),
    /// A player's page.
    Play(SheetId),
    /// A tab's key.
    Lab(String),
    /// A switch's key.
    Rules(String),
    /// A line's key or number.
    Workshop(String),
    Starters,
    Campaigns,
    /// A link's contents.
    Open(String),
}

impl Route {
    pub(super) fn parse(hash: &str) -> Route {
        let path = hash.replace("%2F", "/").replace("%2f", "/");
        let path = path.trim_start_matches(['#', '/']);
        let (screen, part) = path.split_once('/').unwrap_or((path, ""));
        let part = part.to_owned();
        match screen {
            "sheets" => Route::Sheets(part.into()),
            "fights" => Route::Fights,
            "fight" => Route::Fight(part.into()),
            "players" => Route::Players(part.into()),
            "play" => Route::Play(part.into()),
            "lab" => Route::Lab(part),
            "rules" => Route::Rules(part),
            "workshop" => Route::Workshop(part),
            "starters" => Route::Starters,
            "campaigns" => Route::Campaigns,
            "open" => Route::Open(part),
            _ => Route::Calculator,
        }
    }

    fn parts(&self) -> (&'static str, &'static str, &str) {
        match self {
            Route::Calculator => ("calculator", "Calculator", ""),
            Route::Sheets(part) => ("sheets", "Sheets", part),
            Route::Fights => ("fights", "Fight", ""),
            Route::Fight(part) => ("fight", "Fight", part),
            Route::Players(part) => ("players", "Player view", part),
            Route::Play(part) => ("play", "Your hero", part),
            Route::Lab(part) => ("lab", "Lab", part),
            Route::Rules(part) => ("rules", "Rules", part),
            Route::Workshop(part) => ("workshop", "Workshop", part),
            Route::Starters => ("starters", "Games and starters", ""),
            Route::Campaigns => ("campaigns", "Campaigns", ""),
            Route::Open(part) => ("open", "Link", part),
        }
    }

    pub(super) fn hash(&self) -> String {
        match self.parts() {
            (screen, _, "") => format!("#/{screen}"),
            (screen, _, part) => format!("#/{screen}/{part}"),
        }
    }

    pub(super) fn title(&self) -> &'static str {
        self.parts().1
    }

    /// The title of the tab that leads to it.
    pub(super) fn tab(&self) -> &'static str {
        match self {
            Route::Workshop(_) | Route::Starters => "Rules",
            Route::Play(_) => "Fight",
            _ => self.title(),
        }
    }

    pub(super) fn fight(&self) -> Option<&FightId> {
        if let Route::Fight(id) | Route::Players(id) = self { Some(id) } else { None }
    }

    pub(super) fn part(&self) -> &str {
        self.parts().2
    }
}
